"""The kinds of entry that every game has: ready-made specials, and the list of conditions."""

from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from gmdesk.core.blocks import Text
from gmdesk.core.engine.effects import effect_problem
from gmdesk.core.engine.terms import Terms
from gmdesk.core.records.base import ConditionEntry, Creature, SpecialEntry
from gmdesk.core.records.fields import checked
from gmdesk.core.records.kinds import Kind
from gmdesk.core.rulebook.catalog import Catalog, Column
from gmdesk.core.rulebook.forms import NAME_AND_TAGS, NOTES, SPECIALS, Advice, Field, FormSection
from gmdesk.core.rulebook.options import Rules
from gmdesk.core.rulebook.special_text import condition_text, special_text


def shared_catalogs(terms: Terms) -> dict[Kind, Catalog[Any]]:
    def does(entry: ConditionEntry) -> str:
        return condition_text(entry.typed, terms).removeprefix(entry.name).strip(" ()")

    def in_a_line(entry: ConditionEntry, _rules: Rules) -> str:
        return ". ".join(filter(None, [does(entry), entry.notes.partition("\n")[0]]))

    specials = Catalog[SpecialEntry](
        SpecialEntry,
        "Special",
        "Specials",
        (Column("What it does", lambda entry, _: special_text(entry.special, terms), 60),),
        (FormSection("Special", (NAME_AND_TAGS, (Field("special", "What it does"),))), NOTES),
        lambda entry, _: [Text(special_text(entry.special, terms))],
        SpecialEntry,
    )
    rule = Field("rule", "Its rounds and effects", "For example: 3 rounds, 1d4 damage, -2 hit")
    conditions = Catalog[ConditionEntry](
        ConditionEntry,
        "Condition",
        "Conditions",
        (Column("What it does", in_a_line, 60),),
        (FormSection("Condition", (NAME_AND_TAGS, (rule,))), SPECIALS, NOTES),
        lambda entry, _: [Text(does(entry) or "Only a label", lead="Effect")],
        ConditionEntry,
        advise=_advise_rule,
    )
    return {Kind.SPECIAL: specials, Kind.CONDITION: conditions}


def _advise_rule(entry: ConditionEntry, _rules: Rules) -> list[Advice]:
    problem = effect_problem(entry.typed) if entry.name else ""
    return [Advice("rule", problem)] if problem else []


def with_specials(catalog: Catalog[Any]) -> Catalog[Any]:
    """A catalog whose form has a place for specials, if it is of creatures and lacks one."""
    keys = {field.key for section in catalog.form for line in section.lines for field in line}
    if "specials" in keys or not issubclass(catalog.type, Creature):
        return catalog
    return replace(catalog, form=(*catalog.form, SPECIALS))


def companion_catalog(monsters: Catalog[Any], companion_type: type[Creature]) -> Catalog[Any]:
    """A game's catalog of companions, which are built like its monsters and keep their wounds."""

    def blank() -> Creature:
        return checked(to_builtins(monsters.blank()), companion_type)

    first, *middle, last = monsters.form
    wounds = FormSection("Right now", ((Field("wounds", "Damage taken"),),))
    return replace(
        monsters,
        type=companion_type,
        singular="Companion",
        plural="Companions",
        form=(replace(first, title="Companion"), *middle, wounds, last),
        blank=blank,
        random=None,
        variations=(),
    )
