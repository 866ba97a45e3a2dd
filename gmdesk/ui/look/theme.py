"""The light and dark themes, and the text size."""

from functools import cache
from string import Template

from msgspec import Struct
from msgspec.structs import asdict
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontDatabase, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from gmdesk.core.rulebook.content import resource
from gmdesk.ui.base import prefs

THEMES = {"system": "Follow the system", "light": "Light", "dark": "Dark"}
TEXT_SIZES = range(11, 19)
USUAL_TEXT_SIZE = 13
BODY_FONT, TITLE_FONT = "Inter", "Alegreya"
_AS_ON_PAPER = ["Noto Sans Hebrew", "Noto Naskh Arabic", "Noto Sans Thai Looped"]
_FONT_FILES = (
    "Inter-Regular.ttf",
    "Inter-SemiBold.ttf",
    "Inter-Italic.ttf",
    "Alegreya-Bold.ttf",
    # For scripts that the system may lack.
    "WenQuanYiMicroHei.ttf",
    "NotoEmoji-Regular.ttf",
    "NotoSansHebrew-Regular.ttf",
    "NotoSansHebrew-Bold.ttf",
    "NotoNaskhArabic-Regular.ttf",
    "NotoNaskhArabic-Bold.ttf",
    "NotoSansThaiLooped-Regular.ttf",
    "NotoSansThaiLooped-Bold.ttf",
)


class Colors(Struct, frozen=True):
    window: str
    surface: str
    field: str
    sidebar: str
    ink: str
    muted: str
    faint: str
    line: str
    edge: str
    accent: str
    tint: str  # behind what is selected
    warning: str
    warning_tint: str
    danger: str
    danger_tint: str
    magic: str
    fill: str = "#12776f"  # the accent behind white text
    fill_hover: str = "#0f655e"


LIGHT = Colors(
    window="#f4f1ea",
    surface="#fffefb",
    field="#ffffff",
    sidebar="#1c2b2b",
    ink="#1f2424",
    muted="#5f6665",
    faint="#979b97",
    line="#e7e2d7",
    edge="#cfc9bb",
    accent="#0f6b64",
    tint="#dfeeea",
    warning="#8a5a00",
    warning_tint="#fcf0d4",
    danger="#b5352b",
    danger_tint="#f9e3df",
    magic="#2f64b5",
)
DARK = Colors(
    window="#171b1c",
    surface="#202627",
    field="#181d1e",
    sidebar="#101515",
    ink="#e9e7e0",
    muted="#a3aba9",
    faint="#6f7877",
    line="#2d3536",
    edge="#414b4c",
    accent="#5cc9bc",
    tint="#23403e",
    warning="#e5b454",
    warning_tint="#3a311b",
    danger="#f0796c",
    danger_tint="#432826",
    magic="#7aa9f0",
)


class Theme(QObject):
    changed = Signal()
    colors = LIGHT
    text_size = USUAL_TEXT_SIZE

    def __init__(self) -> None:
        super().__init__()
        for name in _FONT_FILES:
            QFontDatabase.addApplicationFont(str(resource("fonts", name)))
        for family in (BODY_FONT, TITLE_FONT):
            QFont.insertSubstitutions(family, _AS_ON_PAPER)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self.apply)
        self._applied: tuple[Colors, int] | None = None

    def choose(self, name: str) -> None:
        prefs.remember("theme", name)
        self.apply()

    def resize(self, text_size: int) -> None:
        prefs.remember("text_size", max(TEXT_SIZES[0], min(TEXT_SIZES[-1], text_size)))
        self.apply()

    def apply(self) -> None:
        name = prefs.recall("theme", "system")
        system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        self.colors = DARK if name == "dark" or (name == "system" and system_is_dark) else LIGHT
        self.text_size = size = prefs.recall("text_size", USUAL_TEXT_SIZE)
        if self._applied == (self.colors, size):
            return
        self._applied = (self.colors, size)
        QApplication.setPalette(_palette(self.colors))
        self._set_style_sheet()
        # Last, because the first style sheet gives menus and lists the system's fonts back.
        QApplication.setFont(self.font())
        self.changed.emit()

    def _set_style_sheet(self) -> None:
        app, size = QApplication.instance(), self.text_size
        assert isinstance(app, QApplication)
        sheet = Template(resource("style.qss").read_text(encoding="utf-8"))
        sizes = {"small": size - 1, "large": size + 3, "title": size + 9, "display": size + 25}
        icons = resource("icons").as_posix()
        app.setStyleSheet(sheet.substitute(asdict(self.colors), icons=icons, **sizes))

    def font(self, larger_by: int = 0, bold: bool = False) -> QFont:
        return _font(self.text_size + larger_by, bold)

    def color(self, name: str) -> QColor:
        """One of `Colors`, by its name."""
        return _color(getattr(self.colors, name))

    def scaled(self, pixels: float) -> int:
        """A length that suits the usual text size, at the present one."""
        return round(pixels * self.text_size / USUAL_TEXT_SIZE)


@cache
def theme() -> Theme:
    return Theme()


@cache
def _font(size: int, bold: bool) -> QFont:
    font = QFont(BODY_FONT)
    font.setPixelSize(size)
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return font


@cache
def _color(code: str) -> QColor:
    return QColor(code)


def _palette(colors: Colors) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(colors.surface), QColor(colors.window))
    roles = {
        colors.ink: (role.WindowText, role.Text, role.ButtonText, role.HighlightedText),
        colors.surface: (role.Base, role.AlternateBase),
        colors.tint: (role.Highlight,),
        colors.faint: (role.PlaceholderText,),
        colors.accent: (role.Link, role.LinkVisited, role.Accent),
    }
    for color, its_roles in roles.items():
        for each in its_roles:
            palette.setColor(each, QColor(color))
    for each in roles[colors.ink]:
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(colors.faint))
    return palette
