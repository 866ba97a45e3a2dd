"""The button that gives a creature its portrait, in its editor."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLineEdit, QPushButton, QWidget

from gmdesk.core.pictures import Pictures, Use
from gmdesk.ui.widgets.basics import MenuItems, menu_button
from gmdesk.ui.widgets.picture_picking import PictureCatcher, choose_picture, paste_picture


def portrait_button(
    editor: QWidget,
    pictures: Pictures,
    has_portrait: Callable[[], bool],
    save: Callable[[str], object],
) -> QPushButton:
    """An editor's Portrait button.

    Its menu chooses, pastes or removes one. A picture dropped or pasted on the editor is one.
    """

    def take(content: bytes) -> None:
        save(pictures.add(content, Use.PORTRAIT))

    def items() -> MenuItems:
        yield "Choose a picture…", partial(choose_picture, editor, take)
        yield "Paste a picture", partial(paste_picture, take)
        if has_portrait():
            yield "Remove the portrait", partial(save, "")

    made = menu_button("Portrait", items, "image", hint="Choose a picture, or drop or paste one")
    PictureCatcher(take, editor, made, *editor.findChildren(QLineEdit))
    return made
