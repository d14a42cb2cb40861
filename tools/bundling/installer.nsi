; A per-user installer. It never touches the data folder, which is %LOCALAPPDATA%\gamelab.
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
Name "Game Lab"
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\Game Lab"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\GameLab"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation

!include MUI2.nsh
!define MUI_ICON "${FILES}/runtime/gamelab.ico"
!define MUI_UNICON "${FILES}/runtime/gamelab.ico"
!define MUI_FINISHPAGE_RUN "$INSTDIR\runtime\pythonw.exe"
!define MUI_FINISHPAGE_RUN_PARAMETERS "-m gamelab"
!define MUI_FINISHPAGE_RUN_TEXT "Play now"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Game Lab will be removed. Your players, games, samples and models stay."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Remove an installed copy, and only that: the folder may hold things of the user's too.
!macro RemoveFiles
    IfFileExists "$INSTDIR\runtime\gamelab.ico" 0 removed
    retry:
    ClearErrors
    Delete "$INSTDIR\runtime\python311.dll"  ; This fails while the program runs.
    IfErrors 0 closed
    MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Close Game Lab first." /SD IDCANCEL IDRETRY retry
    Abort
    closed:
    RMDir /r "$INSTDIR\runtime"
    RMDir /r "$INSTDIR\licences"
    RMDir /r "$INSTDIR\docs"
    Delete "$INSTDIR\commands\gamelab.cmd"
    Delete "$INSTDIR\commands\monkeystud.cmd"
    RMDir "$INSTDIR\commands"
    Delete "$INSTDIR\README.md"
    Delete "$INSTDIR\CHANGELOG.md"
    removed:
!macroend

Section
    !insertmacro RemoveFiles
    SetOutPath "$INSTDIR"
    File /r "${FILES}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    SetOutPath "$PROFILE"  ; The menu entry's working folder.
    CreateShortcut "$SMPROGRAMS\Game Lab.lnk" "$INSTDIR\runtime\pythonw.exe" "-m gamelab" "$INSTDIR\runtime\gamelab.ico" 0
    ExecWait '"$INSTDIR\runtime\pythonw.exe" "$INSTDIR\runtime\user_path.py" add "$INSTDIR\commands"'
    SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=2000
    WriteRegStr HKCU "${ENTRY}" DisplayName "Game Lab"
    WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${ENTRY}" DisplayIcon "$INSTDIR\runtime\gamelab.ico"
    WriteRegStr HKCU "${ENTRY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
SectionEnd

Section Uninstall
    ExecWait '"$INSTDIR\runtime\pythonw.exe" "$INSTDIR\runtime\user_path.py" remove "$INSTDIR\commands"'
    !insertmacro RemoveFiles
    Delete "$SMPROGRAMS\Game Lab.lnk"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    DeleteRegKey HKCU "${ENTRY}"
SectionEnd
