"""The columns of Tiny Quest's spreadsheets, and the cells that have a notation of their own."""

import re
from collections import Counter
from typing import Any

from gmdesk.core.clock import HOUR, MINUTE, read_span
from gmdesk.core.errors import UserError
from gmdesk.core.notation.cells import (
    number_in,
    plain,
    quoted,
    read_cell,
    things_and_names,
    unreadable,
    yes_or_no,
)
from gmdesk.core.notation.reading import DOUBT, SheetColumn, Values
from gmdesk.core.records.fields import field_type
from gmdesk.core.rulebook.campaign_records import CampaignRecords
from gmdesk.core.text.names import fold
from gmdesk.core.text.wording import counted, listed
from gmdesk.games.tiny_quest.engine.creation import LESSER
from gmdesk.games.tiny_quest.records.creatures import Character, Monster
from gmdesk.games.tiny_quest.records.equipment import ARMOR, SLOTS, WEAPONS, Item
from gmdesk.games.tiny_quest.records.hazards import Poison
from gmdesk.games.tiny_quest.views.cards import damage_text, powers_text

_QUALITIES = {"lesser": -1, "main": 0, "normal": 0, "expert": 1, "fine": 1, "power": 1}
_QUALITIES |= {"magic": 2, "enchanted": 2}
_FILLERS = {"weapon", "melee", "armor", "armour", "ac", "to", "hit"}
# What the rules give each type to hit or to AC, which a sheet may repeat: "Light +3".
_OWN_BONUS = {kind: bonus for kind, (bonus, _) in (WEAPONS | ARMOR).items()} | {"shield": 1}
_ITEM_WORD = re.compile(r"(?:quality )?[+-]?[0-9]+|[^\s,.()+-]+")
_SIGNED = re.compile(r"[+-][0-9]")
_DENIAL = re.compile(r"(?:no|not|none|nope|never|nothing|without)\b|.*\((?:no|none)\)$", re.S)
# A count stands before its letter or after it. In "A 2x B" it could be either's.
_POWER = re.compile(
    r"(?:and |& ?)?(?:(?P<before>[0-9]{1,2}) ?x ?)?(?:pow(?:er)? )?(?P<letter>[a-i])"
    r"(?(before)(?![a-z])|(?:"
    r" ?[x*:(]? ?(?P<uses>[0-9]{1,2})(?![0-9]| ?x[a-i]| ?x [a-i]\b(?! ?[0-9]))"
    r"(?: ?x)?(?: ?(?:/|per |a ) ?d(?:ay)?)?\)?|(?![a-z]| [0-9]+ ?x [a-i])))"
    r"[ ,;/+\n]*"
)
_RUN_OF_LETTERS = re.compile(r"[A-I]{2,}")
_DAMAGE = re.compile(r"(.*?)[ (]{0,3}(r|ranged|melee)?\)?", re.S)
_ABILITY = r"(str|dex|mind)(?:ength|terity)?"
_LOSS = re.compile(rf"(?:- ?)?([1-9]) ?{_ABILITY}|{_ABILITY} ?- ?([1-9])")
_KNOCKOUT = re.compile(r"(?:knock ?-?out|ko|unconscious)(?: for)? (.*[a-z])")
_HARM = re.compile(r"([0-9]{1,2}) ?(?:damage|dmg|da)")
_SHORT = 300  # no cell with a notation of its own is longer


def _mechanics(text: str, label: str, types: tuple[str, ...]) -> Values | None:
    """The item that words such as "Force +1" or "fine heavy armor" describe."""
    said = set(types if len(types) == 1 else ())
    qualities, numbers = set[int](), set[int]()
    for word in _ITEM_WORD.findall(fold(text)):
        number = number_in(word.removeprefix("quality "))
        if word in types:
            said.add(word)
        elif number is not None and word[0] in "+-q":
            (qualities if word[0] == "q" else numbers).add(number)
        elif word in _QUALITIES:
            qualities.add(_QUALITIES[word])
        elif word not in _FILLERS and not (len(types) == 1 and yes_or_no(word)):
            return None
    if len(said) != 1:
        return None
    [kind] = said
    own = _OWN_BONUS[kind]
    others = numbers - {own}
    is_sold = others <= {*_QUALITIES.values()} and (not others or any(map(str.isalpha, text)))
    if not is_sold or len(qualities | others) > 1:
        raise UserError(
            f"{label} has a bonus that is unclear. Leave totals out, and write an item's own "
            "as in “quality +1”."
        )
    item: Values = {"type": kind}
    if qualities or others:
        [item["quality"]] = qualities | others
    if kind == "grace" and own in numbers and "quality" not in item:
        item[DOUBT] = f"{label}'s {own:+} is taken as that of any Grace weapon, not as magic"
    return item


def _item_column(label: str, slot: str, spellings: str, usual_quality: int = 0) -> SheetColumn:
    types = SLOTS[slot]

    def read(text: str, _campaign: CampaignRecords) -> Values:
        if yes_or_no(text) is False or _DENIAL.match(fold(text)):
            return {slot: {"type": "none"}}
        readings = things_and_names(text)
        if len(types) == 1 and any(map(str.isalpha, text)) and "?" not in text:
            readings.append(("", text))  # any bow is a ranged weapon
        for mechanics, name in readings:
            if item := _mechanics(mechanics, label, types):
                doubt = item.pop(DOUBT, "")
                if not mechanics or ("quality" not in item and _SIGNED.search(plain(name))):
                    doubt = f"{label} {quoted(name)} is taken as the name of an ordinary one"
                return {slot: {"quality": usual_quality, "name": name} | item, DOUBT: doubt}
        choices = ["yes", "no"] if len(types) == 1 else [*types, "none"]
        raise unreadable(label, text, listed(choices, "or"))

    def write(character: Character) -> str:
        item: Item = getattr(character, slot)
        if not item.held:
            return "no" if len(types) == 1 else "none"
        word = "yes" if len(types) == 1 else item.type if slot == "armor" else item.type.title()
        is_plain = item.quality in {*_QUALITIES.values()} - {_OWN_BONUS.get(item.type)}
        if item.quality != usual_quality:
            word += f" {item.quality:+}" if is_plain else f" quality {item.quality:+}"
        return f"{word} ({item.name})" if item.name else word

    return SheetColumn(label, slot, spellings, read=read, write=write)


def _read_powers(text: str, _campaign: CampaignRecords) -> Values:
    typed = fold(" ".join(text) if _RUN_OF_LETTERS.fullmatch(text) else " ".join(text.split()))
    uses: Counter[str] = Counter()
    position = len(typed) if yes_or_no(text) is False else 0
    while position < len(typed):
        found = _POWER.match(typed, position)
        if not found or len(typed) > _SHORT:
            raise unreadable("Powers", text, "letters from A to I, such as A, D x2 or G 3/day")
        uses[found["letter"].upper()] += int(found["uses"] or found["before"] or 1)
        position = found.end()
    return {"powers": [{"letter": letter, "uses": uses[letter]} for letter in sorted(uses)]}


def _read_damage(text: str, _campaign: CampaignRecords) -> Values:
    found = _DAMAGE.fullmatch(fold(text))
    assert found is not None
    damage = read_cell("Damage", found[1] or text, field_type(Monster, "damage"))
    return {"damage": damage} | ({"ranged": found[2] != "melee"} if found[2] else {})


def _read_outcome(text: str, _campaign: CampaignRecords) -> Values:
    values: dict[str, Any] = {}
    for part in re.split(r"[,;]| and ", " ".join(fold(plain(text)).split()).rstrip(".")):
        words = part.strip()
        if (loss := _LOSS.fullmatch(words)) and "ability" not in values:
            values |= {"ability": (loss[2] or loss[3]).upper(), "loss": int(loss[1] or loss[4])}
        elif (knockout := _KNOCKOUT.fullmatch(words[:_SHORT])) and "knockout_minutes" not in values:
            values["knockout_minutes"] = -(-read_span(knockout[1]) // MINUTE)
        elif (harm := _HARM.fullmatch(words)) and "damage" not in values:
            values["damage"] = int(harm[1])
        elif words not in ("see the notes", "none"):
            raise unreadable("Effect", text, "one such as -1 STR, knockout 1 hour or 2 damage")
    return values


def outcome_text(poison: Poison, loss: str = "{ability} -{loss}") -> str:
    """A poison's outcome, for a spreadsheet.

    In a cell the ability comes first, since a spreadsheet takes "-1 STR" for a formula.
    """
    hours, odd = divmod(poison.knockout_minutes * MINUTE, HOUR)
    span = f"{poison.knockout_minutes} min" if odd else counted(hours, "hour")
    parts = [
        loss.format(ability=poison.ability, loss=poison.loss) if poison.ability else "",
        f"knockout {span}" if poison.knockout_minutes else "",
        f"{poison.damage} damage" if poison.damage else "",
    ]
    return ", ".join(filter(None, parts)) or "none"


_POWERS = SheetColumn("Powers", "powers", "Power, Pow", read=_read_powers, write=powers_text)
CHARACTER = (
    SheetColumn("Player", "player", "Player name, Played by"),
    SheetColumn("Level", "level", "Lvl, Lv, Lev"),
    SheetColumn("STR", "strength", required=True),
    SheetColumn("DEX", "dexterity", required=True),
    SheetColumn("MIND", "mind", "Mnd", required=True),
    SheetColumn("Class skills", "class_skills", "Class skill, Skills, Skill"),
    _item_column("Armor", "armor", "Armour, Armor type, Armour type, Armor worn, Armour worn"),
    _item_column("Shield", "shield", ""),
    _item_column(
        "Primary",
        "primary",
        "Primary weapon, Primary melee weapon, Primary melee, Main weapon, Weapon, Weapon 1, "
        "Melee, Melee weapon",
    ),
    _item_column(
        "Backup",
        "backup",
        "Backup weapon, Backup melee weapon, Backup melee, Secondary, Secondary weapon, Weapon 2",
        LESSER,
    ),
    _item_column("Ranged", "ranged", "Ranged weapon"),
    _POWERS,
    SheetColumn("XP", "xp", "Experience, Exp", in_template=False),
)
MONSTER = (
    SheetColumn("HD", "hd", "Hit Dice, Hit Die", required=True),
    SheetColumn("AC", "ac", "Armor class, Armour class", required=True),
    SheetColumn("END", "endurance", "Endurance, HP, Hit points", required=True),
    SheetColumn(
        "Damage",
        "damage",
        "Da, Dmg, Dam",
        required=True,
        absent="1",
        read=_read_damage,
        write=damage_text,
        also=("ranged",),
    ),
    _POWERS,
)
TRAP = (
    SheetColumn("Mechanism", "mechanism", "Trigger"),
    SheetColumn("Attack", "attack", "Atk, Attack bonus, To hit"),
    SheetColumn("Save DC", "save_dc", "Save"),
    SheetColumn("Half on save", "half_on_save", "Half, Save halves"),
    SheetColumn("Damage", "damage", "Da, Dmg, Dam", required=True),
    SheetColumn("Damage type", "damage_type"),
    SheetColumn("Poison", "poison"),
    SheetColumn("Search DC", "search_dc", "Search", required=True),
    SheetColumn("Disable DC", "disable_dc", "Disable, Disarm, Disarm DC", required=True),
)
POISON = (
    SheetColumn("Delivery", "delivery", "Type, Method", required=True),
    SheetColumn("DC", "dc", "Save DC, Save", required=True),
    SheetColumn(
        "Effect",
        "ability",
        "Effects, Outcome",
        read=_read_outcome,
        write=outcome_text,
        also=("loss", "knockout_minutes", "damage"),
    ),
)
