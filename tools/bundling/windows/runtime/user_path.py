"""`add FOLDER` or `remove FOLDER`, on the user's PATH. NSIS would cut a long PATH short."""

import sys

if sys.platform == "win32":
    import winreg

    action, folder = sys.argv[1:]
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, "Environment") as key:
        try:
            path, kind = winreg.QueryValueEx(key, "Path")
        except FileNotFoundError:
            path, kind = "", winreg.REG_EXPAND_SZ
        folders = [each for each in path.split(";") if each and each.lower() != folder.lower()]
        if action == "add":
            folders.append(folder)
        winreg.SetValueEx(key, "Path", 0, kind, ";".join(folders))
