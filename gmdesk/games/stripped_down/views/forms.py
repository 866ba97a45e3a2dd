"""The editors' fields."""

from functools import partial

from gmdesk.core.records.kinds import Kind
from gmdesk.core.rulebook.forms import (
    BEHAVIOUR,
    NAME_AND_TAGS,
    NOTES,
    SPECIALS,
    Field,
    Form,
    FormSection,
    Shortcut,
)
from gmdesk.games.stripped_down.engine.creation import buff_ideas, derp_ideas, ranks_with, stat_at
from gmdesk.games.stripped_down.options import has_magic
from gmdesk.games.stripped_down.records.creatures import PRIMARY_RANK, SECONDARY_RANK
from gmdesk.games.stripped_down.records.equipment import STATS

_WEIGHTS = {
    "": "By Strength",
    "none": "None",
    "light": "Light",
    "medium": "Medium",
    "heavy": "Heavy",
}
_GENRE = Field("genre", "Genre", choices={"both": "Any", "fantasy": "Fantasy", "sci-fi": "Sci-fi"})
_CONDITION = Field("condition", "Condition", "For example: slowed 2 rounds, -2 hit")
_RANKS = tuple(Field(stat.lower(), stat) for stat in STATS)
_BEST_STATS = tuple(
    Field(
        f"{which}_stat",
        f"{which.title()} stat, which passes on {rank}+",
        choices={stat.lower(): stat for stat in STATS},
        shortcut=Shortcut(partial(stat_at, rank), partial(ranks_with, rank)),
    )
    for which, rank in (("primary", PRIMARY_RANK), ("secondary", SECONDARY_RANK))
)


def _bonuses(path: str) -> tuple[tuple[Field, ...], ...]:
    stats = {"": "None"} | {stat: stat for stat in STATS}
    return (
        tuple(Field(f"{path}.{n.lower()}", n) for n in ("Damage", "Range", "Hearts", "Shields")),
        (
            Field(f"{path}.bottles", "Bottles", is_used=has_magic),
            Field(f"{path}.spell_damage", "Spell damage", is_used=has_magic),
            Field(f"{path}.stat", "Makes this stat easier", choices=stats),
            Field(f"{path}.ranks", "By how much", "With 1, a roll of 9+ becomes 8+"),
        ),
    )


_CHARGES = Field("charges", "Charges", "1 is used up, and 0 never runs out")
_BONUSES = FormSection("Bonuses", _bonuses("bonuses"))
_WEAPON_DETAILS: Form = (_BONUSES, SPECIALS, NOTES)
_GEAR_DETAILS: Form = (
    FormSection(
        "Gear", ((_CHARGES, Field("charges_used", "Charges used"), Field("stowed", "Stowed")),)
    ),
    *_WEAPON_DETAILS,
)


def _hand(slot: str) -> tuple[Field, ...]:
    return (
        Field(
            slot,
            f"{slot.title()} weapon",
            link=Kind.WEAPON,
            only=("slot", ("primary", "secondary")),
        ),
        Field(f"{slot}.nickname", "Its own name"),
        Field(slot, "", details=_WEAPON_DETAILS),
    )


_KIT = FormSection(
    "Weapons and armor",
    (
        _hand("primary"),
        _hand("secondary"),
        (
            Field("armor", "Armor", choices=_WEIGHTS),
            Field("hand_shield", "Hand shield, if held", choices=_WEIGHTS),
            Field("move", "Move, in squares"),
        ),
        (
            Field(
                "thrown",
                "Thrown",
                "Add a thrown weapon",
                link=Kind.WEAPON,
                only=("slot", ("thrown",)),
                columns=(Field("name", "Thrown weapon"), Field("stock", "How many")),
                details=_WEAPON_DETAILS,
            ),
        ),
        (
            Field(
                "stowed",
                "Stowed",
                "Add a stowed weapon",
                link=Kind.WEAPON,
                only=("slot", ("primary", "secondary")),
                columns=(Field("name", "Stowed weapon"), Field("nickname", "Its own name")),
                details=_WEAPON_DETAILS,
            ),
        ),
        (
            Field(
                "gear",
                "Gear and items",
                "Add gear or an item",
                details=_GEAR_DETAILS,
                link=Kind.GEAR,
                columns=(
                    Field("name", "Gear"),
                    Field("quantity", "How many"),
                ),
            ),
        ),
    ),
)
_MAGIC = FormSection(
    "Magic",
    (
        (Field("caster", "Can cast spells", is_used=has_magic),),
        (
            Field(
                "spells",
                "",
                "Add a spell",
                link=Kind.SPELL,
                is_used=has_magic,
                columns=(
                    Field("name", "Spell"),
                    Field("cost", "Bottles"),
                ),
                details=(SPECIALS, NOTES),
            ),
        ),
    ),
)
_BUFF_AND_DERP = FormSection(
    "The buff and the derp",
    (
        (
            Field("buff.text", "Buff", ideas=lambda: [buff.text for buff in buff_ideas()]),
            Field("buff.uses", "Uses a day"),
        ),
        (Field("buff.specials", "What the buff does"),),
        (Field("derp.text", "Derp", ideas=lambda: [derp.text for derp in derp_ideas()]),),
        (Field("derp.specials", "What switches the derp on, and what it does meanwhile"),),
    ),
)
CHARACTER: Form = (
    FormSection(
        "Who",
        (
            (Field("name", "Name"), Field("player", "Player")),
            (Field("race", "Race"), Field("concept", "Concept")),
        ),
    ),
    FormSection("Ranks", (_BEST_STATS, _RANKS)),
    _KIT,
    _MAGIC,
    _BUFF_AND_DERP,
    SPECIALS,
    FormSection(
        "Right now",
        (
            (
                Field("wounds", "Hearts lost"),
                Field("wear", "Shields lost"),
                Field("bottles_spent", "Bottles spent", is_used=has_magic),
                Field("buff.spent", "Buff uses spent"),
            ),
            (Field("inventory", "Other things"),),
        ),
    ),
    NOTES,
)
ENEMY: Form = (
    FormSection(
        "Enemy",
        (
            NAME_AND_TAGS,
            _RANKS,
            (
                Field("hearts", "Hearts", "By its Strength"),
                Field("shields", "Shields from armor", "By its Strength"),
                _GENRE,
            ),
        ),
    ),
    _KIT,
    SPECIALS,
    BEHAVIOUR,
    _MAGIC,
    _BUFF_AND_DERP,
    NOTES,
)


def hazard(noun: str) -> Form:
    """The form of a trap or a poison."""
    check = (Field("stat", "Check to avoid it"), Field("damage", "Damage", "2d6"), _GENRE)
    effect = (_CONDITION, Field("shields_apply", "Shields lessen its damage"))
    return FormSection(noun, (NAME_AND_TAGS, check, effect)), NOTES


WEAPON: Form = (
    FormSection(
        "Weapon",
        (
            NAME_AND_TAGS,
            (
                Field("slot", "Held as"),
                Field(
                    "special",
                    "Works as",
                    choices={
                        "": "A weapon",
                        "shield": "A hand shield",
                        "fists": "Fists",
                        "improvised": "Never runs out",
                    },
                ),
            ),
            (_GENRE, Field("strength", "Strength rank that it needs", "Any")),
            (
                Field(
                    "modes",
                    "Modes",
                    "Add a way to attack",
                    columns=(
                        Field("name", "Way to attack"),
                        Field("range", "Range"),
                        Field("targets", "Targets"),
                        Field("damage", "Damage"),
                        Field("blast", "Blast"),
                        Field("repeats", "Same target twice"),
                    ),
                ),
            ),
        ),
    ),
    *_WEAPON_DETAILS,
)
GEAR: Form = (FormSection("Gear", (NAME_AND_TAGS, (_GENRE, _CHARGES))), *_WEAPON_DETAILS)
SPELL: Form = (FormSection("Spell", ((*NAME_AND_TAGS, Field("cost", "Bottles")),)), SPECIALS, NOTES)
