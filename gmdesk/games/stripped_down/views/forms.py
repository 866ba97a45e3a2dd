"""The editors' fields."""

from gmdesk.core.records.kinds import Kind
from gmdesk.core.rulebook.forms import NAME_AND_TAGS, NOTES, SPECIALS, Field, Form, FormSection
from gmdesk.games.stripped_down.engine.creation import buff_ideas, derp_ideas
from gmdesk.games.stripped_down.options import has_magic
from gmdesk.games.stripped_down.records.equipment import STATS

_WEIGHTS = {
    "": "By Strength",
    "none": "None",
    "light": "Light",
    "medium": "Medium",
    "heavy": "Heavy",
}
_GENRE = Field("genre", "Genre", choices={"both": "Any", "fantasy": "Fantasy", "sci-fi": "Sci-fi"})
_CONDITION = Field("condition", "Condition", "As typed in a fight: slowed 2 -2 hit")
_RANKS = tuple(Field(stat.lower(), stat) for stat in STATS)


def _bonuses(path: str) -> tuple[tuple[Field, ...], ...]:
    stats = {"": "None"} | {stat: stat for stat in STATS}
    return (
        tuple(Field(f"{path}.{n.lower()}", n) for n in ("Damage", "Range", "Hearts", "Shields")),
        (
            Field(f"{path}.bottles", "Bottles", is_used=has_magic),
            Field(f"{path}.spell_damage", "Spell damage", is_used=has_magic),
            Field(f"{path}.stat", "Better stat", choices=stats),
            Field(f"{path}.ranks", "By ranks"),
        ),
    )


_CHARGES = Field("charges", "Charges", "1 is used up, and 0 never runs out")
_BONUSES = FormSection("Bonuses", _bonuses("bonuses"))
_WEAPON_DETAILS: Form = (_BONUSES, SPECIALS, NOTES)
_GEAR_DETAILS: Form = (
    FormSection("Gear", ((_CHARGES, Field("charges_used", "Used"), Field("stowed", "Stowed")),)),
    *_WEAPON_DETAILS,
)


def _hand(slot: str) -> tuple[Field, ...]:
    return (
        Field(slot, slot.title(), link=Kind.WEAPON, only=("slot", ("primary", "secondary"))),
        Field(f"{slot}.nickname", "Called"),
        Field(slot, "", details=_WEAPON_DETAILS),
    )


_KIT = (
    FormSection(
        "Weapons and armor",
        (
            _hand("primary"),
            _hand("secondary"),
            (
                Field("armor", "Armor", choices=_WEIGHTS),
                Field("hand_shield", "Hand shield, if held", choices=_WEIGHTS),
                Field("move", "Move"),
            ),
            (
                Field(
                    "thrown",
                    "Thrown",
                    link=Kind.WEAPON,
                    only=("slot", ("thrown",)),
                    columns=(Field("name", "Weapon"), Field("stock", "Stock")),
                    details=_WEAPON_DETAILS,
                ),
            ),
            (
                Field(
                    "stowed",
                    "Stowed",
                    link=Kind.WEAPON,
                    only=("slot", ("primary", "secondary")),
                    columns=(Field("name", "Weapon"), Field("nickname", "Called")),
                    details=_WEAPON_DETAILS,
                ),
            ),
            (
                Field(
                    "gear",
                    "Gear and items",
                    details=_GEAR_DETAILS,
                    link=Kind.GEAR,
                    columns=(
                        Field("name", "Gear"),
                        Field("quantity", "How many"),
                    ),
                ),
            ),
        ),
    ),
    FormSection(
        "Magic",
        (
            (Field("caster", "Is a caster", is_used=has_magic),),
            (
                Field(
                    "spells",
                    "",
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
    ),
    FormSection(
        "The buff and the derp",
        (
            (
                Field("buff.text", "Buff", ideas=lambda: [buff.text for buff in buff_ideas()]),
                Field("buff.uses", "A day"),
            ),
            (Field("buff.specials", "What the buff does"),),
            (Field("derp.text", "Derp", ideas=lambda: [derp.text for derp in derp_ideas()]),),
            (Field("derp.specials", "What switches the derp on, and what it does meanwhile"),),
        ),
    ),
    SPECIALS,
)
CHARACTER: Form = (
    FormSection(
        "Who",
        (
            (Field("name", "Name"), Field("player", "Player")),
            (Field("race", "Race"), Field("concept", "Concept")),
        ),
    ),
    FormSection("Ranks", (_RANKS,)),
    *_KIT,
    FormSection(
        "As they stand",
        (
            (
                Field("wounds", "Hearts lost"),
                Field("wear", "Shields worn"),
                Field("bottles_spent", "Bottles spent", is_used=has_magic),
                Field("buff.spent", "Buffs spent"),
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
                Field("hearts", "Hearts", "Empty to follow Strength"),
                Field("shields", "Armor's shields", "Empty to follow Strength"),
                _GENRE,
            ),
        ),
    ),
    *_KIT,
    NOTES,
)
HAZARD: Form = (
    FormSection(
        "Hazard",
        (
            NAME_AND_TAGS,
            (Field("stat", "Check to avoid it"), Field("damage", "Damage", "2d6"), _GENRE),
            (_CONDITION, Field("shields_apply", "Shields apply")),
        ),
    ),
    NOTES,
)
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
                _GENRE,
                Field("strength", "Needs Str", "A rank"),
            ),
            (
                Field(
                    "modes",
                    "Modes",
                    columns=(
                        Field("name", "Mode"),
                        Field("range", "Range"),
                        Field("targets", "Targets"),
                        Field("damage", "Damage"),
                        Field("blast", "Blast"),
                        Field("repeats", "May repeat"),
                    ),
                ),
            ),
        ),
    ),
    *_WEAPON_DETAILS,
)
GEAR: Form = (FormSection("Gear", (NAME_AND_TAGS, (_GENRE, _CHARGES))), *_WEAPON_DETAILS)
SPELL: Form = (FormSection("Spell", ((*NAME_AND_TAGS, Field("cost", "Bottles")),)), SPECIALS, NOTES)
