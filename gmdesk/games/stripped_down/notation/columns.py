"""The columns of Stripped Down's spreadsheets. Weapons, gear and spells are given by name."""

import re
from typing import Any

import msgspec

from gmdesk.core.engine.dice_text import DICE
from gmdesk.core.notation.cells import bare, things_and_names, unreadable, yes_or_no
from gmdesk.core.notation.reading import SheetColumn, Values
from gmdesk.core.records.base import Entry
from gmdesk.core.records.fields import with_values
from gmdesk.core.records.kinds import Kind
from gmdesk.core.rulebook.campaign_records import CampaignRecords
from gmdesk.core.text.names import nearest
from gmdesk.games.stripped_down.engine.creation import STARTING_WEAPON
from gmdesk.games.stripped_down.records.creatures import Build
from gmdesk.games.stripped_down.records.equipment import STATS, Weapon

# The author's examples of each row of the weapon tables, and other ways to write its name.
_ALSO_CALLED = {
    "1-handed melee": "one-handed melee, 1-handed, one-handed, 1h, 1h melee, mace, axe, longsword",
    "2-handed melee": "two-handed melee, 2-handed, two-handed, 2h, 2h melee, greatsword, greataxe, "
    "greathammer, greatmace",
    "Bow": "longbow, shortbow",
    "Staff": "staves, quarterstaff",
    "Shield": "light shield, medium shield, heavy shield",
    "Fists": "fist, punch, unarmed",
    "Submachine Gun": "smg",
    "Powered Melee": "taser",
}
_TABLE_NAMES = {
    bare(other): bare(name) for name, others in _ALSO_CALLED.items() for other in others.split(",")
}
_SHIELD_WEIGHT = re.compile(r"(light|medium|heavy)shield|shield(light|medium|heavy)$")
_STOCK = re.compile(r"(.*) [x\u00d7] ?([0-9]{1,4})", re.I | re.S)
_DICE = re.compile(rf"(.*?)\(?(?<!\w)({DICE})\)?")
_LONGEST_GUESS, _LONGEST_NAME = 60, 500


def _by_bare_name(entry: Entry) -> tuple[str]:
    return (bare(entry.name),)


def _named(text: str, kind: Kind, campaign: CampaignRecords) -> Any:
    entries = campaign.lookup(kind, _by_bare_name)
    typed = bare(text)
    spellings = (typed, _TABLE_NAMES.get(typed), typed.removesuffix("s"))
    return next(
        (entries.all(each)[0] for each in spellings if each is not None and each in entries), None
    )


def _weapon(text: str, campaign: CampaignRecords) -> Weapon | None:
    for name, nickname in things_and_names(text):
        weapon: Weapon | None = _named(name, Kind.WEAPON, campaign)
        if weapon is not None:
            return with_values(weapon, {"nickname": nickname}) if nickname else weapon
    return None


def _unknown(
    label: str, text: str, kind: Kind, campaign: CampaignRecords, other: str = ""
) -> Exception:
    near = nearest(text[:_LONGEST_GUESS], (each.name for each in campaign.records(kind).values()))
    hint = f" (such as {near})" if near else ""
    return unreadable(label, text, f"one of this campaign's {kind.plural}{hint}{other}")


def _hand_column(slot: str, spellings: str, absent: str = "") -> SheetColumn:
    def read(text: str, campaign: CampaignRecords) -> Values:
        if yes_or_no(text) is False:
            return {slot: None}
        weapon = _weapon(text, campaign)
        with_dice = _DICE.fullmatch(text[:_LONGEST_NAME])
        if with_dice and (weapon is None or weapon.nickname == with_dice[2]):
            name, dice = with_dice[1].strip(), "".join(with_dice[2].lower().split())
            weapon = _weapon(name, campaign) or Weapon(name=name or "Attack")
            first = msgspec.structs.replace(weapon.modes[0], damage=dice)
            weapon = with_values(weapon, {"modes": (first, *weapon.modes[1:])})
        if weapon is None:
            raise _unknown(slot.title(), text, Kind.WEAPON, campaign, " or a name with dice")
        weight = _SHIELD_WEIGHT.match(bare(text)) if weapon.name == "Shield" else None
        return {slot: weapon} | ({"hand_shield": weight[1] or weight[2]} if weight else {})

    def write(build: Build) -> str:
        weapon: Weapon | None = getattr(build, slot)
        return weapon.name + (f" ({weapon.nickname})" if weapon.nickname else "") if weapon else ""

    return SheetColumn(slot.title(), slot, spellings, absent=absent, read=read, write=write)


def _list_column(key: str, kind: Kind) -> SheetColumn:
    def read_one(text: str, campaign: CampaignRecords) -> Any:
        counted = _STOCK.fullmatch(text) if kind is Kind.WEAPON else None
        entry = _named(counted[1] if counted else text, kind, campaign)
        if entry is None:
            raise _unknown(key.title(), text, kind, campaign)
        return msgspec.to_builtins(entry) | {"stock": int(counted[2])} if counted else entry

    def read(text: str, campaign: CampaignRecords) -> Values:
        names = [] if yes_or_no(text) is False else re.split(r"[,;\n]", text)
        return {key: [read_one(name.strip(), campaign) for name in names if name.strip()]}

    def write(build: Build) -> str:
        return ", ".join(
            f"{each.name} x{each.stock}" if kind is Kind.WEAPON else each.name
            for each in getattr(build, key)
        )

    return SheetColumn(key.title(), key, in_template=False, read=read, write=write)


def _traits(in_template: bool) -> tuple[SheetColumn, ...]:
    return (
        SheetColumn("Caster", "caster", "Magic, Spellcaster", in_template=in_template),
        SheetColumn("Buff", "buff.text", "Special ability", in_template=in_template),
        SheetColumn("Derp", "derp.text", in_template=in_template),
        SheetColumn("Buff uses", "buff.uses", in_template=False),
        SheetColumn("Armor", "armor", "Armour, Armor type, Armour type", in_template=False),
        _list_column("thrown", Kind.WEAPON),
        _list_column("gear", Kind.GEAR),
        _list_column("spells", Kind.SPELL),
    )


_SHORT_STATS = {"Strength": "Str", "Dexterity": "Dex", "Mind": "Mnd", "Charisma": "Cha, Chr"}
RANKS = tuple(SheetColumn(stat, stat.lower(), _SHORT_STATS[stat], required=True) for stat in STATS)
HANDS = (
    _hand_column("primary", "Primary weapon, Main weapon, Weapon, Weapon 1", STARTING_WEAPON),
    _hand_column("secondary", "Secondary weapon, Off hand, Backup, Weapon 2"),
)
LISTED = (
    SheetColumn("Hearts", "hearts", "HP, Hit points", in_template=False),
    SheetColumn("Shields", "shields", in_template=False),
)
CHARACTER = (
    SheetColumn("Player", "player", "Player name, Played by"),
    *RANKS,
    *HANDS,
    *_traits(in_template=True),
)
ENEMY = (*RANKS, *HANDS, *LISTED, *_traits(in_template=False))
HAZARD = (
    SheetColumn("Stat", "stat", "Check, Save, Stat to check", required=True),
    SheetColumn("Damage", "damage", "Dice, Dmg, Damage dice"),
    SheetColumn("Shields apply", "shields_apply", "Shields"),
    SheetColumn("Condition", "condition"),
)
