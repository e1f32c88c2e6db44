@echo off
rem Opens .receipt files with this copy of Receipts, for this user.
set "classes=HKCU\Software\Classes"
reg add "%classes%\.receipt" /ve /d Receipts.Check /f
reg add "%classes%\Receipts.Check" /ve /d "Receipts check" /f
reg add "%classes%\Receipts.Check\DefaultIcon" /ve /d "%~dp0receipts-window.exe,0" /f
reg add "%classes%\Receipts.Check\shell\open\command" /ve /d "\"%~dp0receipts-window.exe\" \"%%1\"" /f
