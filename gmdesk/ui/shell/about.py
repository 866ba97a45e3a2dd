"""Credits."""

from collections.abc import Iterable

from PySide6.QtWidgets import QWidget

from gmdesk import VERSION
from gmdesk.core.blocks import Heading, Text, Title
from gmdesk.core.game import AnyGame
from gmdesk.ui.widgets.card_view import CardView
from gmdesk.ui.widgets.dialog import Dialog


def show_about(parent: QWidget, games: Iterable[AnyGame]) -> None:
    card = CardView("About gmdesk")
    card.show_blocks(
        [
            Title(f"gmdesk {VERSION}", "An offline campaign manager for game masters"),
            Heading("The games"),
            *(Text(game.credit) for game in games),
            Text("Rulings and entries marked “gmdesk” are gmdesk's own, not the authors'."),
            Heading("Made with"),
            Text(
                "Qt for Python (LGPL), the Lucide icons (ISC), and the fonts Inter, Alegreya, "
                "Cinzel, Oswald, Noto (OFL) and WenQuanYi Micro Hei (Apache 2.0). Their "
                "licences are installed with gmdesk."
            ),
            Text(
                "The creatures' icons are by Lorc, Delapouite and the other contributors to "
                "game-icons.net (CC BY 3.0), recoloured."
            ),
        ]
    )
    Dialog(parent, "About gmdesk", (520, 400)).lay_out(card).open()
