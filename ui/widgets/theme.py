"""The light and the dark look."""

from dataclasses import asdict, dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication


@dataclass(frozen=True)
class Colours:
    window: str
    surface: str
    stripe: str
    border: str
    text: str
    muted: str
    accent: str
    on_accent: str
    accent_tint: str
    good: str
    good_tint: str
    warning: str
    warning_tint: str
    bad: str
    bad_tint: str


LIGHT = Colours(
    window="#F2F4F8",
    surface="#FFFFFF",
    stripe="#F8FAFC",
    border="#D5DAE3",
    text="#1C2430",
    muted="#5C6879",
    accent="#1F62C9",
    on_accent="#FFFFFF",
    accent_tint="#E1ECFC",
    good="#17794A",
    good_tint="#E0F3E8",
    warning="#99590A",
    warning_tint="#FDF1D9",
    bad="#B93333",
    bad_tint="#FBE6E6",
)
DARK = Colours(
    window="#191D24",
    surface="#232831",
    stripe="#282E38",
    border="#3C4452",
    text="#E4E8EF",
    muted="#9DA8B8",
    accent="#6CA5F7",
    on_accent="#10141A",
    accent_tint="#2A3D5C",
    good="#62C795",
    good_tint="#20392F",
    warning="#EDB45E",
    warning_tint="#40351F",
    bad="#F08A8A",
    bad_tint="#45292C",
)

_LATIN_FONTS = ["Segoe UI", "Noto Sans", "Open Sans", "Liberation Sans", "DejaVu Sans"]
_CHINESE_FONTS = ["Microsoft YaHei UI", "Noto Sans CJK SC", "WenQuanYi Micro Hei"]

_STYLE = """
QTabWidget#main::pane {{ border: 0; border-top: 1px solid {border}; }}
QTabWidget::pane {{ border: 0; }}
QTabBar {{ qproperty-drawBase: 0; }}
QTabBar::tab {{ color: {muted}; padding: 6px 12px; border-bottom: 2px solid transparent; }}
QTabBar::tab:hover {{ color: {text}; }}
QTabBar::tab:selected {{ color: {accent}; border-bottom-color: {accent}; }}
QTabBar#main {{ font-size: 11pt; }}
QTabBar#main::tab {{ padding: 8px 18px; border-bottom-width: 3px; }}
QFrame#card {{ background: {surface}; border: 1px solid {border}; border-radius: 8px; }}
QFrame#banner {{ background: {accent_tint}; border-radius: 6px; }}
QFrame#banner[tone="warning"] {{ background: {warning_tint}; }}
QFrame#banner[tone="good"] {{ background: {good_tint}; }}
QFrame#banner[tone="bad"] {{ background: {bad_tint}; }}
QLabel[role="title"] {{ font-size: 16pt; font-weight: 600; }}
QLabel[role="heading"] {{ font-size: 11pt; font-weight: 600; }}
QLabel[role="strong"] {{ font-weight: 600; }}
QLabel[role="muted"] {{ color: {muted}; }}
QLabel[role="warning"] {{ color: {warning}; }}
QLabel[role="good"] {{ color: {good}; }}
QLabel[role="bad"] {{ color: {bad}; }}
QPushButton {{
    background: {surface}; border: 1px solid {border}; border-radius: 5px; padding: 5px 14px;
}}
QPushButton:hover, QPushButton:focus {{ border-color: {accent}; }}
QPushButton:pressed, QPushButton:checked {{ background: {accent_tint}; border-color: {accent}; }}
QPushButton[primary="true"] {{
    background: {accent}; border-color: {accent}; color: {on_accent}; font-weight: 600;
}}
QPushButton[primary="true"]:hover, QPushButton[primary="true"]:focus {{ border-color: {text}; }}
QPushButton:disabled {{ background: {window}; border-color: {border}; color: {muted}; }}
QPushButton::menu-indicator {{ subcontrol-position: right center; left: -3px; }}
QTableView, QTreeView, QListView, QTextEdit, QPlainTextEdit {{ border: 1px solid {border}; }}
QTableView::item {{ padding: 0 4px; border: 0; }}
QTableView::item:selected {{ background: {accent_tint}; color: {text}; }}
QTreeView::item, QListView::item {{ padding: 3px 2px; }}
QCheckBox::indicator:unchecked:enabled, QListView::indicator:unchecked:enabled {{
    background: {surface}; border: 1px solid {muted};
}}
QHeaderView::section {{
    background: {stripe}; color: {muted}; padding: 5px 6px; border: 0;
    border-bottom: 1px solid {border}; border-right: 1px solid {border};
}}
QProgressBar {{ background: {border}; border: 0; border-radius: 4px; max-height: 8px; }}
QProgressBar::chunk {{ background: {accent}; border-radius: 4px; }}
QSplitter::handle {{ background: transparent; }}
QStatusBar {{ border-top: 1px solid {border}; }}
QStatusBar::item {{ border: 0; }}
QStatusBar QPushButton {{ padding: 2px 10px; }}
"""


def colours() -> Colours:
    """The colours in use. Tabs are rebuilt when the theme changes, so they may keep them."""
    return DARK if QApplication.palette().window().color().lightness() < 128 else LIGHT


def apply_theme(theme: str) -> None:
    """`theme` is "light", "dark" or "system"."""
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    system_is_dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
    chosen = DARK if theme == "dark" or (theme == "system" and system_is_dark) else LIGHT
    style_sheet = _STYLE.format(**asdict(chosen))
    if application.styleSheet() == style_sheet:
        return
    application.setStyle("Fusion")
    application.setPalette(_palette(chosen))
    application.setStyleSheet(style_sheet)


def apply_font(language: str) -> None:
    """A Chinese font has wide quotation marks, so English puts a Latin one first."""
    font = QApplication.font()
    families = _CHINESE_FONTS if language == "zh_CN" else _LATIN_FONTS + _CHINESE_FONTS
    if font.families() != families:
        font.setFamilies(families)
        font.setPointSizeF(max(font.pointSizeF(), 9.5))
        QApplication.setFont(font)


def _palette(chosen: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(chosen.surface), QColor(chosen.window))
    writing = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText)
    for roles, colour in (
        (writing, chosen.text),
        ((role.Base, role.Button, role.ToolTipBase), chosen.surface),
        ((role.AlternateBase,), chosen.stripe),
        ((role.Highlight,), chosen.accent_tint),
        ((role.Link, role.Accent), chosen.accent),
        ((role.PlaceholderText,), chosen.muted),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in writing:
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(chosen.muted))
    return palette
