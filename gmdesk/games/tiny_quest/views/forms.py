"""The editors' fields."""

from msgspec.structs import replace

from gmdesk.core.records.kinds import Kind
from gmdesk.core.rulebook.forms import (
    BEHAVIOUR,
    NAME_AND_TAGS,
    NOTES,
    SPECIALS,
    Field,
    Form,
    FormSection,
)
from gmdesk.games.tiny_quest.records.creatures import (
    ABILITIES,
    ABILITY_FIELDS,
    Monster,
    new_monster,
)
from gmdesk.games.tiny_quest.records.equipment import SLOTS, TYPE_NAMES
from gmdesk.games.tiny_quest.records.powers import POWERS

_LETTER = Field("letter", "Power", choices={k: f"{k}: {r.summary}" for k, r in POWERS.items()})
_POWERS = Field(
    "powers",
    "",
    "Add a power",
    columns=(_LETTER, Field("name", "Called"), Field("uses", "Uses a day")),
)
_ABILITY_CHOICES = {"": "None"} | {name: name for name in ABILITIES}


_CHARGES = Field("charges", "Charges", "1 is used up, and 0 never runs out")
_ITEM: Form = (
    FormSection(
        "Item", ((Field("name", "Called"), _CHARGES, Field("charges_used", "Charges used")),)
    ),
    SPECIALS,
    NOTES,
)


def _slot(slot: str, last: Field) -> tuple[Field, ...]:
    choices = {kind: TYPE_NAMES[kind] for kind in ("none", *SLOTS[slot])}
    return (
        Field(f"{slot}.type", slot.title(), choices=choices),
        Field(f"{slot}.name", "Called"),
        last,
        Field(slot, "", details=_ITEM),
    )


def _gear(slot: str, hint: str) -> tuple[Field, ...]:
    return _slot(slot, Field(f"{slot}.quality", "Bonus", hint))


def _usual_numbers(monster: Monster, hd: int) -> dict[str, int]:
    """The usual AC and END for new Hit Dice, if the monster has the usual ones now."""
    usual, wanted = new_monster(monster.hd), new_monster(hd)
    if (monster.ac, monster.endurance) != (usual.ac, usual.endurance):
        return {}
    return {"ac": wanted.ac, "endurance": wanted.endurance}


CHARACTER: Form = (
    FormSection(
        "Who",
        (
            (Field("name", "Name"), Field("player", "Player")),
            (
                Field("concept", "Concept"),
                Field("level", "Level"),
                Field("xp", "XP"),
                Field("loot", "Loot"),
            ),
        ),
    ),
    FormSection(
        "Abilities and skills",
        (
            tuple(Field(key, name) for name, key in ABILITY_FIELDS.items()),
            (Field("class_skills", "Class skills"),),
        ),
    ),
    FormSection("Powers", ((_POWERS,),)),
    SPECIALS,
    FormSection(
        "Gear",
        (
            _gear("primary", "To hit: lesser -1, expert +1, magic +2"),
            _gear("backup", "To hit: a starting backup is -1"),
            _gear("ranged", "To hit: power +1"),
            _gear("armor", "To AC: fine +1, enchanted +2"),
            _gear("shield", "To AC, beyond a shield's +1"),
            _slot("ring", Field("ring.of", "Ability", choices=_ABILITY_CHOICES)),
            (
                Field(
                    "carried",
                    "Carried",
                    "Add an item",
                    details=_ITEM,
                    columns=(
                        Field(
                            "type",
                            "Carried item",
                            choices={k: n for k, n in TYPE_NAMES.items() if k != "none"},
                        ),
                        Field("name", "Called"),
                        Field("quantity", "Count"),
                        Field("quality", "Bonus"),
                        Field(
                            "of",
                            "Ring or scroll of",
                            choices=_ABILITY_CHOICES | {k: k for k in POWERS},
                        ),
                    ),
                ),
            ),
        ),
    ),
    FormSection(
        "Right now",
        (
            (
                Field("wounds", "Damage taken"),
                Field("spent", "Powers spent", "The power's letter for each use: AAB"),
            ),
        ),
    ),
    NOTES,
)
MONSTER: Form = (
    FormSection(
        "Monster",
        (
            NAME_AND_TAGS,
            (
                Field("hd", "HD", followers=_usual_numbers),
                Field("ac", "AC"),
                Field("endurance", "END"),
                Field("damage", "Damage"),
            ),
            (Field("ranged", "Its attack is ranged"),),
        ),
    ),
    FormSection("Powers", ((_POWERS,),)),
    SPECIALS,
    BEHAVIOUR,
    NOTES,
)
TRAP: Form = (
    FormSection(
        "Trap",
        (
            NAME_AND_TAGS,
            (
                Field("mechanism", "Mechanism", "10 ft. deep, or spell effect"),
                Field("search_dc", "Search DC"),
                Field("disable_dc", "Disable DC"),
            ),
        ),
    ),
    FormSection(
        "When sprung",
        (
            (
                Field("attack", "Attack bonus", "No attack"),
                Field("save_dc", "Save DC", "No save"),
                Field("half_on_save", "A save only halves"),
            ),
            (
                Field("damage", "Damage"),
                Field("damage_type", "Damage from", "Arrow, fall, fire"),
                Field("poison", "Poison", link=Kind.POISON),
            ),
        ),
    ),
    NOTES,
)
POISON: Form = (
    FormSection("Poison", (NAME_AND_TAGS, (Field("delivery", "Delivery"), Field("dc", "Save DC")))),
    FormSection(
        "On a failed save",
        (
            (
                Field("ability", "Ability lost", choices=_ABILITY_CHOICES),
                Field("loss", "Points lost"),
            ),
            (Field("knockout_minutes", "Minutes knocked out"), Field("damage", "Damage")),
        ),
    ),
    NOTES,
)


def _ware(title: str, *types: str) -> Form:
    kind = Field("type", "Kind", choices={each: each.title() for each in types})
    numbers = (kind, Field("quality", "Bonus"), Field("price", "Price in Loot"), _CHARGES)
    unique = Field("unique", "Unique: for sale only in a shop that you put it in")
    return FormSection(title, (NAME_AND_TAGS, numbers, (unique,))), SPECIALS, NOTES


WEAPON = _ware("Weapon", "melee", "ranged")
GEAR = _ware("Gear", "other", "armor", "shield", "ring", "scroll", "pack")
_ANY_LETTER = replace(
    _LETTER, label="Works as", choices={**_LETTER.choices, "": "None: only its specials"}
)
POWER: Form = (FormSection("Power", (NAME_AND_TAGS, (_ANY_LETTER,))), SPECIALS, NOTES)
