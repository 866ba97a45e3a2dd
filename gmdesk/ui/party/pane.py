"""The party: the numbers that a GM asks for, beside the selected sheet."""

from functools import partial

from gmdesk.campaign.play import attempts
from gmdesk.campaign.prep import edits
from gmdesk.core.play.actions import ACTOR, Scope
from gmdesk.core.records.base import Entry, Hero
from gmdesk.core.records.kinds import Kind
from gmdesk.core.rulebook.cards import standing_of
from gmdesk.core.rulebook.sheets import changed_since_printed
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.base.names import CommandKey
from gmdesk.ui.reference.browser import Browser
from gmdesk.ui.reference.browser_pane import BrowserPane
from gmdesk.ui.widgets.basics import MenuItems, button, column, label, row
from gmdesk.ui.widgets.cells import Badge, Words
from gmdesk.ui.widgets.chips import Chip, Chips

# Each flag, with the words for setting it and for clearing it.
_FLAGS = {
    "absent": ("Mark absent", "Mark present"),
    "retired": ("Retire", "Bring back from retirement"),
    "dead": ("Mark dead", "Bring back to life"),
}


class _PartyBrowser(Browser):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, Kind.CHARACTER, "users", partial(_name, desk))

    def chips(self, entry: Entry) -> list[Chip]:
        perform = self.desk.perform
        suggested = [
            Chip(offer.label, partial(perform, offer.action, offer.answers), on=True)
            for offer in self.desk.game.suggestions(self.selected)
        ]
        return suggested + [
            Chip(
                action.label,
                partial(
                    perform,
                    key,
                    {ACTOR: entry.id, "target": entry.id}
                    if scope is Scope.CREATURE
                    else {ACTOR: entry.id},
                ),
            )
            for key, action in attempts.actions_of(self.desk.game).items()
            if (scope := action.scope) is Scope.CHARACTER or key in ("damage", "heal")
        ]

    def menu(self) -> MenuItems:
        hero: Hero | None = self.selected
        if hero is None:
            return []
        flags = [
            (words[getattr(hero, flag)], partial(self._flip, flag))
            for flag, words in _FLAGS.items()
        ]
        return [*flags, None, *super().menu()]

    def _flip(self, flag: str) -> None:
        hero: Hero = self.selected
        is_set = getattr(hero, flag)
        edits.edit(self.campaign, hero, {flag: not is_set}, f"{_FLAGS[flag][is_set]}: {hero.name}")


def _name(desk: Desk, hero: Hero) -> Words:
    who = None if desk.stage.is_try_out else desk.stage.find(hero.id)
    is_down = who is not None and hero.in_party and (who.helpless or not who.left())
    is_outdated = changed_since_printed(desk.game, hero, desk.campaign.rules)
    badges = (
        Badge("Down" * is_down, "danger"),
        Badge(standing_of(hero)),
        *(Badge(effect.name, "warning") for effect in hero.effects if not effect.helpless),
        *(Badge(offer.label, "accent") for offer in desk.game.suggestions(hero)),
        Badge("Reprint" * is_outdated),
    )
    hint = "\n".join([hero.name, *(badge.text for badge in badges if badge.text)])
    hint += ": the sheet has changed since it was printed" * is_outdated
    color = "ink" if hero.in_party else "faint"
    return Words(hero.name, hero.player, color, bold=True, badges=badges, hint=hint)


class PartyPane(BrowserPane):
    watches = (Kind.CHARACTER,)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.browser = _PartyBrowser(desk)
        self.together = Chips("The whole party")
        actions = attempts.actions_of(desk.game).values()
        keys = [each.key for each in actions if each.scope is Scope.PARTY]
        commands = [desk.commands.all[key] for key in (*keys, CommandKey.FROM_PAPER)]
        self.together.show_chips([Chip(each.label, each.run) for each in commands])
        box = self.browser.list_panel.layout()
        assert box is not None
        box.addWidget(label("The whole party", "heading"))
        box.addWidget(self.together)
        self.setLayout(column(self.browser))
        sheets = button("Print…", partial(desk.commands.run, CommandKey.PRINT), "printer")
        self.tools.setLayout(row(sheets, *self.browser.makers()))
        self.setFocusProxy(self.browser)

    def refresh(self) -> None:
        self.heading_changed.emit("", self.campaign.settings.name)
        self.browser.refresh()

    def reveal(self, _kind: Kind, record_id: str) -> None:
        self.browser.reveal(record_id)
