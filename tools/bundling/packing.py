"""Turn a bundle's folder into the one file that people download."""

import PIL.Image

from gamelab import __version__
from tools.bundling.target import HERE, ROOT, Target, run

DIST = ROOT / "dist"


def pack(target: Target) -> None:
    name = "gamelab-windows-installer.exe" if target.is_windows else "gamelab-linux.tar.xz"
    draft = target.folder.parent / name
    if target.is_windows:
        PIL.Image.open(ROOT / "gamelab" / "icon.png").save(target.runtime / "gamelab.ico")
        values = {"FILES": target.folder, "OUT": draft, "VERSION": __version__}
        defined = [f"-D{key}={value}" for key, value in values.items()]
        run("makensis", "-V2", *defined, HERE / "installer.nsi")
    else:
        anonymous = ["--owner=0", "--group=0", "--numeric-owner", "--sort=name"]
        packed = [
            "--use-compress-program=xz --threads=0 --x86 --lzma2=preset=6",
            "--create",
            "--file",
            draft,
        ]
        run("tar", *anonymous, *packed, target.folder.name, cwd=target.folder.parent)
    DIST.mkdir(exist_ok=True)
    print(f"{draft.replace(DIST / name)}: {(DIST / name).stat().st_size / 1e6:.0f} MB")
