"""The form of a special, and the parts that can be added to one."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct

from gmdesk.core.engine.terms import Terms
from gmdesk.core.records.specials import EVERYONE, Save, Special
from gmdesk.core.rulebook.forms import Field, Form, FormSection

_WHOM = {
    "self": "Itself",
    "other": "The one hit, or who hit it",
    "foes": "Foes",
    "friends": "Friends",
}
_TARGETS = {**{count: str(count) for count in range(1, 13)}, EVERYONE: "All of them"}
_RECHARGE = {6: "6", **{face: f"{face} or more" for face in range(5, 0, -1)}}


class Part(Struct, frozen=True):
    """An optional field of a special, as the menu that adds it offers it."""

    key: str
    label: str
    start: Any  # the value that adding it gives
    suits: Callable[[Special], bool] = lambda _special: True


def special_form(terms: Terms) -> Form:
    """Every field of a special, in the game's own terms."""
    moments = {
        "action": "Used as an action",
        "quick": f"Used as a {terms.quick_action.lower()}",
        "always": "Always",
        "start": "As a fight starts",
        "turn": "At the start of its turn",
        "hit": "When it hits",
        "hurt": "When it is hurt",
        "drop": "When it drops",
    }
    stats = {stat: stat for stat in terms.stats}
    lines = (
        (Field("name", "Name"), Field("when", "When", choices=moments)),
        (
            Field("on", "On whom", choices=_WHOM),
            Field("targets", "How many", choices=_TARGETS),
        ),
        (Field("range", "Range in squares", "Any"), Field("blast", "Blast radius in squares")),
        (Field("damage", "Damage", "2, or 2d6"), Field("piercing", f"Ignores {terms.defense}")),
        (Field("heal", "Healing", "2, or 2d6"),),
        (Field("condition", "Condition, then its rounds and effects", "paralysed 2"),),
        (Field("poison", "Poison", "One of the campaign's"),),
        (Field("summon", "Summons", "2 Wolf for 3 rounds"),),
        (Field("immune", "Immune to", "Charmed, poison"),),
        (Field("locks", "It must attack that one until it falls"),),
        (Field("roll", "Needs a roll to hit"),),
        (
            Field("save.stat", f"{_save_word(terms).capitalize()} to avoid it", choices=stats),
            Field("save.dc", "DC", is_used=lambda _rules: bool(terms.usual_dc)),
            Field("save.half", "Half damage on a pass"),
        ),
        (Field("at_least", "Only for a hit of at least"), Field("unless", "Not while it is")),
        (Field("bloodied", "Only with half its health or less"),),
        (Field("uses", "Uses a day"), Field("recharge", "Back on a d6 of", choices=_RECHARGE)),
    )
    return (FormSection("", lines),)


def optional_parts(terms: Terms) -> Mapping[str, tuple[Part, ...]]:
    """The fields that a special shows only while it uses them, under the headings of their menu."""
    save = Save(stat=next(iter(terms.stats), ""), dc=terms.usual_dc)
    return {
        "What it does": (
            Part("damage", "Damage", "1d6" if terms.has_armor else "1"),
            Part(
                "piercing",
                f"Damage that ignores {terms.defense}",
                True,
                lambda special: terms.has_armor and bool(special.damage),
            ),
            Part("heal", "Healing", "1d6" if terms.has_armor else "1"),
            Part("condition", "A condition", ""),
            Part("poison", "A poison", ""),
            Part("summon", "A summons", ""),
            Part("immune", "An immunity", ()),
            Part("locks", "A locked target", True, _follows_a_hit),
        ),
        "Whom it reaches": (
            Part("targets", "Several targets", 2),
            Part("range", "A range", 6),
            Part("blast", "A blast", 2),
        ),
        "What it takes": (
            Part("roll", "A roll to hit", True),
            Part("save", f"A {_save_word(terms)} to avoid it", save),
        ),
        "Limits": (
            Part("uses", "Uses a day", 1),
            Part("recharge", "Comes back on a d6", 5),
            Part("at_least", "Only for a hard hit", 5 if terms.has_armor else 2, _follows_a_hit),
            Part("bloodied", "Only with half its health or less", True),
            Part("unless", "Not while it has a condition", ""),
        ),
    }


def condition_extras(terms: Terms) -> dict[str, str]:
    """What can follow a condition's name: each in words, with the text that is typed for it."""
    dice = "1d4" if terms.has_armor else "1"
    saves = {f"Until it passes {terms.save_text(Save(stat=s))}": f"save {s}" for s in terms.stats}
    return {
        "+2 to hit": "+2 hit",
        "-2 to hit": "-2 hit",
        f"+2 {terms.defense}": f"+2 {terms.defense}",
        f"-2 {terms.defense}": f"-2 {terms.defense}",
        "+2 damage": "+2 damage",
        "+2 squares of movement": "+2 move",
        **({f"Its hits ignore {terms.defense}": "ignores armor"} if terms.has_armor else {}),
        "Whoever gave it takes the next hit instead": "next hit to giver",
        f"Takes {dice} damage each turn": f"{dice} damage",
        f"Heals {dice} each turn": f"heals {dice}",
        "Loses its turns": "no turns",
        "Cannot move": "cannot move",
        "Until hurt": "until hurt",
        **saves,
    }


def _save_word(terms: Terms) -> str:
    return "save" if terms.usual_dc else "check"


def _follows_a_hit(special: Special) -> bool:
    return special.when in ("hit", "hurt")
