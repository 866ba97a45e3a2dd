@echo off
rem Puts gmdesk in this user's Start menu and has it open .gmdesk files.
rem Run it again after moving this folder.
setlocal
set "GMDESK=%~dp0gmdesk.exe"
set "CLASSES=HKCU\Software\Classes"
reg add "%CLASSES%\.gmdesk" /ve /d gmdesk.campaign /f || exit /b 1
reg add "%CLASSES%\gmdesk.campaign" /ve /d "gmdesk campaign" /f || exit /b 1
reg add "%CLASSES%\gmdesk.campaign\DefaultIcon" /ve /d "%GMDESK%,0" /f || exit /b 1
reg add "%CLASSES%\gmdesk.campaign\shell\open\command" /ve /d "\"%GMDESK%\" \"%%1\"" /f || exit /b 1
powershell -NoProfile -Command "$link = (New-Object -ComObject WScript.Shell).CreateShortcut([Environment]::GetFolderPath('Programs') + '\gmdesk.lnk'); $link.TargetPath = $env:GMDESK; $link.Save()"
