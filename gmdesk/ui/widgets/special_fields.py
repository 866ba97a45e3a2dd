"""One special's form. It shows only the fields in use, and a menu adds the others."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QLineEdit, QWidget

from gmdesk.core.engine.effects import POISON, effect_problem, read_effect
from gmdesk.core.engine.summons import read_summons, summons_problem
from gmdesk.core.game import CampaignView
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.specials import Special
from gmdesk.core.rulebook.forms import Advice, Field
from gmdesk.core.rulebook.special_form import Part, condition_extras, optional_parts, special_form
from gmdesk.core.rulebook.special_problems import special_problems
from gmdesk.ui.widgets.basics import MenuItem, MenuItems, alphabetical, button, menu_button
from gmdesk.ui.widgets.fields import Fields, captioned
from gmdesk.ui.widgets.inputs import Input

_BLANK = Special()
_LAST_OF_SAVE = "save.half"


def problems_of(special: Special, campaign: CampaignView, holder: str) -> dict[str, str]:
    """Why a special cannot work in this campaign, by field. `holder` names its monster."""

    def exists(kind: Kind, name: str) -> bool:
        return campaign.named(kind, name) is not None

    return special_problems(special, campaign.game.terms, exists, holder)


class SpecialFields(Fields):
    """The fields of a special, with each problem explained under its own."""

    def __init__(self, campaign: CampaignView, *, has_name: bool = True) -> None:
        terms = campaign.game.terms
        self._has_name = has_name
        self._groups = optional_parts(terms)
        self._optional = {part.key for parts in self._groups.values() for part in parts}
        self._in_use: set[str] = set()  # a field that is emptied stays until it is removed
        super().__init__(campaign, Special, special_form(terms))
        self.add = menu_button("Add to this special", self._parts, "plus", "quiet")
        self._page.addWidget(self.add)

    def show_special(self, special: Special, holder: str) -> None:
        if special not in (self.record, self._expected):
            self._in_use.clear()
        self._in_use |= {k for k in self._optional if getattr(special, k) != getattr(_BLANK, k)}
        problems = problems_of(special, self._campaign, holder).items()
        advice = [Advice("save.stat" if key == "save" else key, text) for key, text in problems]
        self.show_record(special, advice)

    def _is_shown(self, field: Field) -> bool:
        key = field.key.partition(".")[0]
        if key == "name":
            return self._has_name
        if key == "on":
            return bool(self.record.does_something)
        return super()._is_shown(field) and (key in self._in_use or key not in self._optional)

    def _value(self, key: str) -> Any:
        """A field's value, or what the special means by leaving it unsaid."""
        special: Special = self.record
        terms = self._campaign.game.terms
        if key == "on":
            return special.aimed_at
        if key == "save.stat" and special.save:
            return terms.stat(special.save.stat)
        if key == "save.dc" and special.save:
            return terms.dc(special.save)
        return super()._value(key)

    def _cell(self, field: Field, made: Input, caption: str) -> tuple[QWidget, int]:
        """A field with its buttons: one for what can be picked, and one that removes it."""
        key, beside = field.key.partition(".")[0], []
        picks: dict[str, Callable[[], MenuItems]] = {
            "condition": self._conditions,
            "poison": self._poisons,
            "summon": self._monsters,
            "immune": self._immunities,
            "unless": self._hindrances,
        }
        if key in picks:
            hint = f"Pick from a list: {field.label}"
            beside.append(menu_button("", picks[key], "chevron-down", "quiet", hint))
        if key in self._optional and field.key in (key, _LAST_OF_SAVE):
            hint = f"Remove from this special: {key if key == 'save' else field.label}"
            beside.append(button("", partial(self._remove, key), "x", "quiet", hint))
        return captioned(field, made, caption, *beside)

    # Adding and removing parts.

    def _parts(self) -> MenuItems:
        for parts in self._groups.values():
            for part in parts:
                if part.key not in self._in_use and part.suits(self.record):
                    yield part.label, partial(self._add, part)
            yield None

    def _add(self, part: Part) -> None:
        self._in_use.add(part.key)
        self._set(part.key, part.start)
        widget = self.inputs["save.stat" if part.key == "save" else part.key].widget
        widget.setFocus()
        if isinstance(widget, QLineEdit):
            widget.selectAll()

    def _remove(self, key: str) -> None:
        self._in_use.discard(key)
        self._set(key, getattr(_BLANK, key))
        self.add.setFocus()

    def _set(self, key: str, value: Any) -> None:
        self.forget_errors()
        self._try(key, lambda: value, self.add)
        self.show_record(self.record, self._advice)

    # What can be picked.

    def _entries(self, kind: Kind) -> list[Any]:
        return self._campaign.usable(kind) if kind in self._campaign.game.catalogs else []

    def _named(self, kind: Kind, pick: Callable[[str], None]) -> list[MenuItem]:
        return alphabetical((each.name, partial(pick, each.name)) for each in self._entries(kind))

    def _conditions(self) -> MenuItems:
        typed, pick = self.record.condition, partial(self._set, "condition")
        start = typed or self.record.title
        is_timed = not effect_problem(start) and read_effect(start, 0, "").ends is not None
        lengths = () if is_timed else ("1 round", "2 rounds", "3 rounds", "1 minute", "1 hour")
        extras = condition_extras(self._campaign.game.terms).items()
        yield "It lasts", [(each, partial(pick, f"{start} {each}")) for each in lengths]
        yield "It also", [(words, partial(pick, f"{start} {text}")) for words, text in extras]
        yield None
        listed = self._entries(Kind.CONDITION)
        yield from alphabetical((each.name, partial(pick, each.typed)) for each in listed)

    def _poisons(self) -> MenuItems:
        return self._named(Kind.POISON, partial(self._set, "poison"))

    def _monsters(self) -> MenuItems:
        """A monster takes the place of the one that is summoned, for the same count and time."""
        typed = self.record.summon
        summoned = [] if summons_problem(typed) else read_summons(typed)[0]

        def pick(name: str) -> None:
            has_one = len(summoned) == 1 and summoned[0].name
            self._set("summon", typed.replace(summoned[0].name, name, 1) if has_one else name)

        return self._named(Kind.MONSTER, pick)

    def _immunities(self) -> MenuItems:
        def pick(name: str) -> None:
            self._set("immune", tuple(dict.fromkeys((*self.record.immune, name))))

        yield "Every poison", partial(pick, POISON)
        yield "One poison", self._named(Kind.POISON, pick)
        yield None
        yield from self._named(Kind.CONDITION, pick)

    def _hindrances(self) -> MenuItems:
        return self._named(Kind.CONDITION, partial(self._set, "unless"))
