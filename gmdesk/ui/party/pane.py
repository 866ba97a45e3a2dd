"""The party: its characters and companions beside the selected sheet, and its stash."""

from functools import partial

from gmdesk.campaign.play import attempts
from gmdesk.campaign.play.actions.inventory import contents, stashes_of
from gmdesk.campaign.prep.groups import elsewhere
from gmdesk.core.play.actions import ActionKey, Scope
from gmdesk.core.records.kinds import Kind
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.base.names import CommandKey
from gmdesk.ui.party.members import CharacterBrowser, CompanionBrowser
from gmdesk.ui.reference.browser import Browser
from gmdesk.ui.reference.pane import ReferencePane
from gmdesk.ui.widgets.basics import column, holding, label, pop_up
from gmdesk.ui.widgets.chips import Chip, Chips

_LONG_STASH = 12  # more things than this are kept to a few lines
# The party's actions that a night needs most. The rest are in a menu.
_COMMONEST = (
    "check",
    "save",
    "first-aid",
    "rest",
    "award",
    "pass-time",
    "roll-on-table",
    "switch-groups",
)


class PartyPane(ReferencePane):
    def __init__(self, desk: Desk) -> None:
        kinds = tuple(
            kind for kind in (Kind.CHARACTER, Kind.COMPANION) if kind in desk.game.catalogs
        )
        super().__init__(desk, kinds, "users")
        self.watches = (*kinds, Kind.STASH, Kind.PLAY_STATE)
        self.stash = Chips("The party's stash")
        heading = label("The party's stash: click a thing to hand it out", "heading")
        self._stash_box = holding(column(heading, self.stash))
        self.together = Chips("The whole party")

        box = self.browser.list_panel.layout()
        assert box is not None
        for part in (self._stash_box, label("The whole party", "heading"), self.together):
            box.addWidget(part)

    def new_browser(self, kind: Kind) -> Browser:
        return (CharacterBrowser if kind is Kind.CHARACTER else CompanionBrowser)(self.desk)

    def refresh(self) -> None:
        self.heading_changed.emit("", self.campaign.settings.name)
        self._show_stash()
        self._show_party_actions()
        super().refresh()

    def reveal(self, kind: Kind, record_id: str) -> None:
        if kind is Kind.STASH:
            self.tabs.setCurrentIndex(0)
        else:
            super().reveal(kind, record_id)

    def _show_party_actions(self) -> None:
        actions = attempts.actions_of(self.desk.game).values()
        keys = [each.key for each in actions if each.scope is Scope.PARTY]
        if not elsewhere(self.campaign):
            keys.remove(ActionKey.SWITCH_GROUPS)
        commands = [self.desk.commands.all[key] for key in (*keys, CommandKey.FROM_PAPER)]
        chips = [Chip(each.label, each.run) for each in commands if each.key in _COMMONEST]
        others = [(each.label, each.run) for each in commands if each.key not in _COMMONEST]
        self.together.show_chips([*chips, Chip("More…", partial(pop_up, self, others))])

    def _show_stash(self) -> None:
        things = contents(self.desk.game, stashes_of(self.campaign))
        self._stash_box.setVisible(bool(things))
        self.stash.keep_lines(3 if len(things) > _LONG_STASH else 0)
        self.stash.show_chips(
            [
                Chip(
                    f"{thing.detail} {thing.label}".strip(),
                    partial(self.desk.perform, ActionKey.UNSTASH, {"item": thing.value}),
                )
                for thing in things
            ]
        )
