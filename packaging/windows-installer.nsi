; The Windows installer, which installer.py builds. It installs for one user, and needs no administrator.
; It is given APP (the app's folder), OUTPUT and VERSION.

Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
Name "gmdesk ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\gmdesk"

!include MUI2.nsh
!define CLASSES "Software\Classes"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\gmdesk"
!define MUI_FINISHPAGE_RUN "$INSTDIR\gmdesk.exe"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Removes only the app's own files, never a campaign that was saved beside them.
!macro RemoveApp
    ClearErrors
    Delete "$INSTDIR\gmdesk.exe"
    Delete "$INSTDIR\gmdesk-cli.exe"
    ${If} ${Errors}
        MessageBox MB_ICONSTOP "gmdesk is running. Close it, and try again." /SD IDOK
        Abort
    ${EndIf}
    RMDir /r "$INSTDIR\_internal"
    Delete "$INSTDIR\THIRD-PARTY-NOTICES.txt"
!macroend

Section
    !insertmacro RemoveApp
    SetOutPath "$INSTDIR"
    File /r /x add-to-desktop.cmd "${APP}\*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\gmdesk.lnk" "$INSTDIR\gmdesk.exe"

    WriteRegStr HKCU "${CLASSES}\.gmdesk" "" "gmdesk.campaign"
    WriteRegStr HKCU "${CLASSES}\gmdesk.campaign" "" "gmdesk campaign"
    WriteRegStr HKCU "${CLASSES}\gmdesk.campaign\DefaultIcon" "" "$INSTDIR\gmdesk.exe,0"
    WriteRegStr HKCU "${CLASSES}\gmdesk.campaign\shell\open\command" "" '"$INSTDIR\gmdesk.exe" "%1"'

    WriteRegStr HKCU "${LISTING}" DisplayName "gmdesk"
    WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTING}" DisplayIcon "$INSTDIR\gmdesk.exe"
    WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
SectionEnd

Section Uninstall
    !insertmacro RemoveApp
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\gmdesk.lnk"
    DeleteRegKey HKCU "${CLASSES}\.gmdesk"
    DeleteRegKey HKCU "${CLASSES}\gmdesk.campaign"
    DeleteRegKey HKCU "${LISTING}"
SectionEnd
