"""The start screen, and making a new campaign."""

import os
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Protocol

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QLabel, QLineEdit, QRadioButton, QWidget

from gmdesk.campaign.campaign import SUFFIX, Campaign
from gmdesk.campaign.samples import create_sample, sample_name
from gmdesk.core import limits
from gmdesk.core.errors import UserError
from gmdesk.core.game import AnyGame
from gmdesk.core.text.file_names import file_stem
from gmdesk.core.text.wording import numbered
from gmdesk.store.folders import APP, campaigns_folder
from gmdesk.store.whole_files import make_folder
from gmdesk.ui.base import prefs
from gmdesk.ui.look.icons import picture
from gmdesk.ui.look.theme import theme
from gmdesk.ui.widgets.basics import (
    STRETCH,
    OneLine,
    button,
    column,
    combo,
    holding,
    label,
    literal,
    panel,
    row,
)
from gmdesk.ui.widgets.cells import Words
from gmdesk.ui.widgets.dialog import Dialog
from gmdesk.ui.widgets.keys import bind
from gmdesk.ui.widgets.tables import CellModel, CellTable


class Host(Protocol):
    """What the start screen needs of the main window."""

    games: Mapping[str, AnyGame]

    def ask_new(self) -> None: ...
    def ask_open(self) -> None: ...
    def open(self, path: Path) -> None: ...
    def adopt(self, campaign: Campaign) -> None: ...


def unused_path(folder: Path, name: str) -> Path:
    paths = (folder / f"{stem}{SUFFIX}" for stem in numbered(file_stem(name)))
    return next(path for path in paths if not os.path.lexists(path))


def _new_path(folder: Path, name: str) -> Path:
    """Where a new campaign can go, in a folder that is made if need be."""
    make_folder(folder)
    return unused_path(folder, name)


class StartScreen(QWidget):
    def __init__(self, window: Host) -> None:
        super().__init__()
        self._window = window
        mark = QLabel()
        mark.setPixmap(picture(APP, 68))
        motto = label("Prep the session, print the sheets, run the fight.", "muted")
        self.new = button("New campaign", window.ask_new, "file-plus", "primary")
        page = holding(
            column(
                row(
                    mark,
                    column(label(APP, "display"), motto, gap=0),
                    STRETCH,
                    button("Open…", window.ask_open, "folder-open"),
                    self.new,
                    gap=12,
                ),
                row(*((self._sample(game), 1) for game in window.games.values()), gap=14),
                *self._recent(),
                gap=16,
            )
        )
        page.setFixedWidth(theme().scaled(760))
        self.setLayout(column(STRETCH, row(STRETCH, page, STRETCH), STRETCH, margin=16))
        self.setFocusProxy(self.new)
        bind("Ctrl+N", self, window.ask_new)

    def _sample(self, game: AnyGame) -> QWidget:
        name = sample_name(game)
        opener = button(f"Open the sample: {name}", partial(self._open_sample, game), "play")
        texts = label(game.title, "title"), label(game.blurb, wrap=True)
        return panel(*texts, label(game.credit, "small", wrap=True), STRETCH, opener, margin=16)

    def _open_sample(self, game: AnyGame) -> None:
        name = sample_name(game)
        self._window.adopt(create_sample(_new_path(campaigns_folder(), name), game, name))

    def _recent(self) -> list[QWidget]:
        paths = [path for path in prefs.recent_campaigns() if os.path.exists(path)]
        if not paths:
            return []
        model = CellModel([""])
        model.show_rows([(Words(path.stem, str(path.parent), bold=True), path) for path in paths])
        table = CellTable("Recent campaigns", model, [0], row_height=34)
        table.setFixedHeight(theme().scaled(34) * min(6, len(paths)))
        table.setCursor(Qt.CursorShape.PointingHandCursor)
        for signal in (table.activated, table.clicked):
            signal.connect(lambda index: self._window.open(paths[index.row()]))
        return [panel(label("Recent campaigns", "heading"), table, margin=14)]


class NewCampaignDialog(Dialog):
    def __init__(self, parent: QWidget, window: Host) -> None:
        super().__init__(parent, "New campaign", (520, 330))
        self._window = window
        self._folder = campaigns_folder()
        self.name = QLineEdit()
        self.name.setMaxLength(limits.NAME_LENGTH)
        self.name.setPlaceholderText("My campaign")
        self.name.setAccessibleName("Name")
        self.games = {QRadioButton(literal(game.title)): game for game in window.games.values()}
        next(iter(self.games)).setChecked(True)
        self._options: dict[str, dict[str, str]] = {game.key: {} for game in self.games.values()}
        self._where = OneLine(role="muted")
        self._problem = label(role="error", wrap=True)
        self.lay_out(
            label("Name", "heading"),
            self.name,
            label("Game", "heading"),
            *(
                column(radio, label(g.blurb, "small", wrap=True), self._setting(radio, g), gap=2)
                for radio, g in self.games.items()
            ),
            label("Kept in", "heading"),
            row((self._where, 1), button("Change…", self._choose_folder)),
            self._problem,
            go=button("Create", self._create, role="primary"),
        )
        self.name.textChanged.connect(self._show_path)
        self._show_path()
        self.name.setFocus()

    def _setting(self, radio: QRadioButton, game: AnyGame) -> QWidget:
        """A game's options that are not house rules, such as its genre, while it is chosen."""
        line = row()
        for option in (each for each in game.options if not each.house_rule):
            change = partial(self._options[game.key].__setitem__, option.key)
            line.addWidget(label(option.label))
            line.addWidget(combo(option.label, dict(option.choices), option.default, change))
            line.setContentsMargins(0, 6, 0, 0)
        line.addStretch(1)
        holder = holding(line)
        holder.setEnabled(radio.isChecked())
        radio.toggled.connect(holder.setEnabled)
        return holder

    def _title(self) -> str:
        return self.name.text().strip() or self.name.placeholderText()

    def _show_path(self) -> None:
        self._where.setText(str(unused_path(self._folder, self._title())))

    def _choose_folder(self) -> None:
        if chosen := QFileDialog.getExistingDirectory(
            self, "Keep the campaign in", str(self._folder)
        ):
            self._folder = Path(chosen)
            self._show_path()

    def _create(self) -> None:
        game = next(game for radio, game in self.games.items() if radio.isChecked())
        try:
            path = _new_path(self._folder, self._title())
            campaign = Campaign.create(path, game, self._title(), options=self._options[game.key])
        except UserError as error:
            self._problem.setText(str(error))
            return
        self.accept()
        self._window.adopt(campaign)


def ask_which_campaign(parent: QWidget) -> str:
    """Ask the GM for a campaign's path. It is empty if they cancel."""
    folder = next((path.parent for path in prefs.recent_campaigns()), campaigns_folder())
    kinds = f"Campaigns (*{SUFFIX});;All files (*)"
    return QFileDialog.getOpenFileName(parent, "Open a campaign", str(folder), kinds)[0]
