; The per-user Windows installer. installer/build.py defines the names in capitals and writes
; FILE_LIST, whose macros name every file. Files are removed by name and folders only when empty,
; so whatever else a folder holds is never touched.

Unicode true
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor lzma
AllowSkipFiles off

!include MUI2.nsh
!include FileFunc.nsh
!include WinVer.nsh
!include x64.nsh
!include "${FILE_LIST}"

!define PROGRAM "$INSTDIR\${WINDOWED}.exe"
!define UNINSTALLER "${COMMAND}-uninstall.exe"
!define SHORTCUT "学情镜 StudentLens.lnk"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\${PRODUCT}"
!define SUFFIX_KEY "Software\Classes\.studentlens"
!define TYPE "${PRODUCT}.Project"
!define TYPE_KEY "Software\Classes\${TYPE}"
; The oldest Windows 10 that Qt 6.9 runs on.
!define OLDEST_BUILD 17763

Name "$(Name)"
OutFile "${OUTPUT}"
BrandingText "${PRODUCT} ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\${PRODUCT}"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${SIDE_PICTURE}"
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!insertmacro MUI_PAGE_WELCOME
!define MUI_PAGE_CUSTOMFUNCTION_LEAVE RequireWritableFolder
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_FINISHPAGE_SHOWREADME ""
!define MUI_FINISHPAGE_SHOWREADME_TEXT "$(DesktopShortcut)"
!define MUI_FINISHPAGE_SHOWREADME_FUNCTION AddDesktopShortcut
!define MUI_FINISHPAGE_LINK "$(Notices)"
!define MUI_FINISHPAGE_LINK_LOCATION "$INSTDIR\${NOTICES}"
!define MUI_FINISHPAGE_NOREBOOTSUPPORT
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(Farewell)"
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

; Windows' display language chooses; the first serves every language that is not Chinese.
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese

!macro Text NAME ENGLISH CHINESE
  LangString ${NAME} ${LANG_ENGLISH} "${ENGLISH}"
  LangString ${NAME} ${LANG_SIMPCHINESE} "${CHINESE}"
!macroend
!insertmacro Text Name "StudentLens" "学情镜"
!insertmacro Text Welcome \
  "StudentLens checks student records, suggests what is missing, warns of who may fall behind, \
  and shows what each student has mastered.$\n$\nIt is installed for you alone, and needs neither \
  administrator rights nor a network. An earlier version is replaced; your projects and settings \
  are kept." \
  "学情镜能核对学生记录、提示缺失的信息、提前预警学业风险，并分析每名学生的知识点掌握度。$\n$\n\
  只为当前用户安装，无需管理员权限，也无需联网。如已安装旧版本，将自动替换，项目和设置均会保留。"
!insertmacro Text Farewell \
  "StudentLens will be removed from this folder. Your projects, exports and settings are kept." \
  "将从下列文件夹卸载学情镜。您的项目、导出的文件和设置均会保留。"
!insertmacro Text DesktopShortcut "Put a shortcut on the desktop" "在桌面创建快捷方式"
!insertmacro Text Notices "Third-party licence notices" "第三方软件许可声明"
!insertmacro Text ProjectType "StudentLens project" "学情镜项目"
!insertmacro Text Running \
  "StudentLens is running. Close it, then choose Retry." \
  "学情镜正在运行。请先关闭它，再点击“重试”。"
!insertmacro Text ReadOnly \
  "You cannot write to this folder. Choose one of your own, such as the one first offered." \
  "没有权限写入这个文件夹。请选择您自己的文件夹，例如默认的安装位置。"
!insertmacro Text OldWindows \
  "StudentLens needs 64-bit Windows 10, version 1809 (build ${OLDEST_BUILD}) or later, which this \
  computer does not have. Nothing has been changed.$\n$\nUpdate Windows, then run this again." \
  "学情镜需要 64 位的 Windows 10 1809 版（内部版本 ${OLDEST_BUILD}）或更高版本，这台电脑不符合要求。\
  未做任何更改。$\n$\n请先更新 Windows，再重新运行安装程序。"

VIProductVersion "${VERSION_NUMBERS}"
VIAddVersionKey /LANG=0 ProductName "${PRODUCT}"
VIAddVersionKey /LANG=0 ProductVersion "${VERSION}"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 FileDescription "学情镜 StudentLens Setup"
VIAddVersionKey /LANG=0 LegalCopyright "See ${NOTICES}"

; A running program's file cannot be opened for writing. Giving up here has changed nothing.
!macro RequireClosed FILE
  ${DoWhile} ${FileExists} "${FILE}"
    ClearErrors
    FileOpen $0 "${FILE}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(Running)" /SD IDCANCEL IDRETRY`
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${Loop}
!macroend

!macro RequireAllClosed FOLDER
  !insertmacro RequireClosed "${FOLDER}\${WINDOWED}.exe"
  !insertmacro RequireClosed "${FOLDER}\${COMMAND}.exe"
!macroend

; Only the installed version's own uninstaller knows which files are its own.
!macro RemoveVersionIn FOLDER
  ${If} ${FileExists} "${FOLDER}\${UNINSTALLER}"
    ExecWait '"${FOLDER}\${UNINSTALLER}" /S /UPGRADE _?=${FOLDER}'
    Delete "${FOLDER}\${UNINSTALLER}"
  ${EndIf}
!macroend

Function .onInit
  ${IfNot} ${AtLeastWin10}
  ${OrIfNot} ${AtLeastBuild} ${OLDEST_BUILD}
  ${OrIfNot} ${RunningX64}
    MessageBox MB_ICONSTOP "$(OldWindows)" /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

Function RequireWritableFolder
  CreateDirectory "$INSTDIR"
  ClearErrors
  GetTempFileName $0 "$INSTDIR"
  ${If} ${Errors}
    MessageBox MB_ICONEXCLAMATION "$(ReadOnly)" /SD IDOK
    Abort
  ${EndIf}
  Delete $0
FunctionEnd

Function AddDesktopShortcut
  CreateShortcut "$DESKTOP\${SHORTCUT}" "${PROGRAM}"
  WriteRegDWORD HKCU "${ENTRY}" DesktopShortcut 1
FunctionEnd

Section
  Call RequireWritableFolder
  !insertmacro RequireAllClosed $INSTDIR
  ReadRegStr $1 HKCU "${ENTRY}" InstallLocation
  ${If} $1 != ""
  ${AndIf} $1 != $INSTDIR
    !insertmacro RequireAllClosed $1
    !insertmacro RemoveVersionIn $1
    RMDir $1
  ${EndIf}
  !insertmacro RemoveVersionIn $INSTDIR

  ; The uninstaller comes first, so that an interrupted installation can be removed.
  SetOutPath "$INSTDIR"
  WriteUninstaller "$INSTDIR\${UNINSTALLER}"
  WriteRegStr HKCU "${ENTRY}" DisplayName "学情镜 StudentLens"
  WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" DisplayIcon "${PROGRAM}"
  WriteRegStr HKCU "${ENTRY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\${UNINSTALLER}"'
  WriteRegStr HKCU "${ENTRY}" QuietUninstallString '"$INSTDIR\${UNINSTALLER}" /S'
  WriteRegDWORD HKCU "${ENTRY}" EstimatedSize ${KILOBYTES}
  WriteRegDWORD HKCU "${ENTRY}" NoModify 1
  WriteRegDWORD HKCU "${ENTRY}" NoRepair 1

  SetDetailsPrint textonly
  !insertmacro InstallFiles

  SetOutPath "$INSTDIR"
  CreateShortcut "$SMPROGRAMS\${SHORTCUT}" "${PROGRAM}"
  ${If} ${FileExists} "$DESKTOP\${SHORTCUT}"
    CreateShortcut "$DESKTOP\${SHORTCUT}" "${PROGRAM}"
  ${EndIf}
  WriteRegStr HKCU "${SUFFIX_KEY}" "" "${TYPE}"
  WriteRegStr HKCU "${TYPE_KEY}" "" "$(ProjectType)"
  WriteRegStr HKCU "${TYPE_KEY}\DefaultIcon" "" "${PROGRAM},0"
  WriteRegStr HKCU "${TYPE_KEY}\shell\open\command" "" '"${PROGRAM}" "%1"'
  ${RefreshShellIcons}
SectionEnd

Section Uninstall
  !insertmacro RequireAllClosed $INSTDIR
  SetDetailsPrint textonly
  !insertmacro RemoveFiles
  ${GetParameters} $0
  ClearErrors
  ${GetOptions} $0 /UPGRADE $1
  ${IfNot} ${Errors}
    Return
  ${EndIf}

  Delete "$INSTDIR\${UNINSTALLER}"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\${SHORTCUT}"
  ReadRegDWORD $0 HKCU "${ENTRY}" DesktopShortcut
  ${If} $0 == 1
    Delete "$DESKTOP\${SHORTCUT}"
  ${EndIf}
  ReadRegStr $0 HKCU "${SUFFIX_KEY}" ""
  ${If} $0 == "${TYPE}"
    DeleteRegKey HKCU "${SUFFIX_KEY}"
  ${EndIf}
  DeleteRegKey HKCU "${TYPE_KEY}"
  DeleteRegKey HKCU "${ENTRY}"
  ${RefreshShellIcons}
SectionEnd
