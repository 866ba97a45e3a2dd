"""The lists of characters and of companions, with all that can be done from a sheet."""

from enum import StrEnum
from functools import partial

from PySide6.QtWidgets import QWidget

from gmdesk.campaign.campaign import Notice
from gmdesk.campaign.play import attempts
from gmdesk.campaign.play.actions.inventory import contents
from gmdesk.campaign.prep import edits
from gmdesk.core.play.actions import ACTOR, TARGET, ActionKey, Scope
from gmdesk.core.play.using import special_buttons
from gmdesk.core.records.base import Creature, Entry, Hero
from gmdesk.core.records.kinds import Kind
from gmdesk.core.rulebook.cards import standing_of
from gmdesk.core.rulebook.sheets import changed_since_printed
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.base.names import CommandKey
from gmdesk.ui.reference.browser import Browser
from gmdesk.ui.widgets.basics import MenuItem, MenuItems, button, pop_up
from gmdesk.ui.widgets.cells import Badge, Words
from gmdesk.ui.widgets.chips import Chip

# Each flag, with the words for setting it and for clearing it.
_FLAGS = {
    "absent": ("Mark absent", "Mark present"),
    "retired": ("Retire", "Bring back from retirement"),
    "dead": ("Mark dead", "Bring back to life"),
}
_WITH_ITEMS = (ActionKey.USE, ActionKey.GIVE, ActionKey.STASH, ActionKey.UNSTASH)


class _MemberBrowser(Browser):
    """What the two lists share: damage, healing, items, and who is at the table."""

    def __init__(self, desk: Desk, kind: Kind) -> None:
        super().__init__(desk, kind, "users", partial(_name, desk))

    def chips(self, entry: Entry) -> list[Chip]:
        about = {ACTOR: entry.id, TARGET: entry.id}
        chips = [
            Chip(text, partial(self.desk.perform, key, about))
            for key, text in ((ActionKey.DAMAGE, "Damage"), (ActionKey.HEAL, "Heal"))
        ]
        if items := self._item_menu(entry):
            chips.append(Chip("Items and specials…", partial(pop_up, self, items)))
        return chips

    def _item_menu(self, entry: Entry) -> list[MenuItem]:
        """Whatever the creature can use now."""
        stage = self.desk.stage
        who = stage.find(entry.id)
        return [
            (f"Use {each.label}", partial(self.desk.action_wanted.emit, each))
            for each in (special_buttons(stage.fight, who) if who else ())
        ]

    def menu(self) -> MenuItems:
        member: Creature | None = self.selected
        if member is None:
            return []
        flags = [
            (words[getattr(member, flag)], partial(self._flip, flag))
            for flag, words in _FLAGS.items()
        ]
        return [*flags, None, *super().menu()]

    def _flip(self, flag: str) -> None:
        member: Creature = self.selected
        is_set = getattr(member, flag)
        step = f"{_FLAGS[flag][is_set]}: {member.name}"
        edits.edit(self.campaign, member, {flag: not is_set}, step)


class CharacterBrowser(_MemberBrowser):
    empty_text = "Make one by hand, roll one, or bring the party in from a spreadsheet."

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, Kind.CHARACTER)

    def tools(self) -> list[QWidget]:
        sheets = button("Print…", partial(self.desk.commands.run, CommandKey.PRINT), "printer")
        return [sheets, *self.makers()]

    def chips(self, entry: Entry) -> list[Chip]:
        perform = self.desk.perform
        suggested = [
            Chip(offer.label, partial(perform, offer.action, offer.answers), on=True)
            for offer in self.desk.game.suggestions(self.selected)
        ]
        own = [
            Chip(action.label, partial(perform, key, {ACTOR: entry.id}))
            for key, action in attempts.actions_of(self.desk.game).items()
            if action.scope is Scope.CHARACTER and key not in _WITH_ITEMS
        ]
        return [*super().chips(entry), *own, *suggested]

    def _item_menu(self, entry: Entry) -> list[MenuItem]:
        """Whatever the character can use, then each thing that they could give or stash."""
        game, usable = self.desk.game, super()._item_menu(entry)
        owned = contents(game, [entry]) if game.stash_type else []

        def each_item(action: StrEnum) -> list[MenuItem]:
            return [
                (
                    f"{item.label}\t{item.detail}",
                    partial(self.desk.perform, action, {ACTOR: entry.id, "item": item.value}),
                )
                for item in owned
            ]

        if not owned:
            return usable
        return [
            *usable,
            None,
            ("Give", each_item(ActionKey.GIVE)),
            ("Put in the party's stash", each_item(ActionKey.STASH)),
        ]


class CompanionBrowser(_MemberBrowser):
    empty_text = "A pet, a hireling or a friend joins the party's fights, and keeps its wounds."

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, Kind.COMPANION)
        desk.changed.connect(self._show_newcomer)

    def makers(self) -> list[QWidget]:
        recruit = partial(self.desk.perform, ActionKey.NEW_COMPANION)
        return [
            button("From the bestiary…", recruit, "paw-print"),
            button("New companion", self.create_new, "plus", "primary"),
        ]

    def chips(self, entry: Entry) -> list[Chip]:
        card = Chip("Print its card…", partial(self.desk.commands.run, CommandKey.PRINT_SELECTED))
        return [*super().chips(entry), card]

    def _show_newcomer(self, notice: Notice) -> None:
        for change in notice.of_kind(Kind.COMPANION):
            if change.before is None:
                self.reveal(change.record.id)


def _name(desk: Desk, member: Creature) -> Words:
    """A name with its badges. What waits for the GM comes first, so that nothing hides it."""
    who = None if desk.stage.is_try_out else desk.stage.find(member.id)
    offers = desk.game.suggestions(member) if isinstance(member, Hero) else ()
    badges = [Badge(offer.label, "accent") for offer in offers]
    if who is not None and member.in_party and (who.helpless or not who.left()):
        badges.append(Badge("Down", "danger"))
    elif member.wounds and not isinstance(member, Hero):  # a PC has a column for this
        badges.append(Badge(f"{member.wounds} damage taken", "danger"))
    badges.append(Badge(standing_of(member)))
    badges += [Badge(effect.name, "warning") for effect in member.effects if not effect.helpless]
    hints = [member.name, *(badge.text for badge in badges if badge.text)]
    if isinstance(member, Hero) and changed_since_printed(desk.game, member, desk.campaign.rules):
        badges.append(Badge("Reprint"))
        hints.append("Reprint: the sheet's totals have changed since it was printed")
    color = "ink" if member.in_party else "faint"
    return Words(
        member.name, member.player, color, bold=True, badges=tuple(badges), hint="\n".join(hints)
    )
