"""The field that a plan, a scene or a note is named in."""

from PySide6.QtWidgets import QLineEdit

from gmdesk.core import limits
from gmdesk.ui.look.theme import TITLE_FONT, theme
from gmdesk.ui.widgets.keys import pass_history_keys


class TitleField(QLineEdit):
    """A field for a name, which looks like a heading until it is pointed at."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Name")
        self.setMaxLength(limits.NAME_LENGTH)
        pass_history_keys(self)
        theme().changed.connect(self._restyle)
        self._restyle()

    def _restyle(self) -> None:
        self.setStyleSheet(
            f'QLineEdit {{ font: 700 {theme().text_size + 11}px "{TITLE_FONT}"; padding: 0 3px }}'
            "QLineEdit:!focus:!hover { background: transparent; border-color: transparent }"
        )
