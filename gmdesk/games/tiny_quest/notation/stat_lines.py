"""The game's one-line notation for monsters, traps and poisons, read and written."""

import re
from collections import Counter
from collections.abc import Callable

from gmdesk.core.engine.dice_text import total_of
from gmdesk.core.errors import UserError
from gmdesk.core.notation.cells import plain, unclear
from gmdesk.core.notation.reading import Cells
from gmdesk.core.notation.stat_lines import AFTER_NAME, LabelledStats, name_before
from gmdesk.core.rulebook.options import Rules
from gmdesk.games.tiny_quest.engine import totals
from gmdesk.games.tiny_quest.notation import columns
from gmdesk.games.tiny_quest.records.creatures import Character, Monster
from gmdesk.games.tiny_quest.records.hazards import USUAL_POISON, Poison, Trap
from gmdesk.games.tiny_quest.records.powers import daily_uses

_MONSTER_STATS = LabelledStats(columns.MONSTER, lists={"Powers"})
_USES = r"(?: ?\(?[0-9]+ ?/ ?day\)?| ?x ?[0-9]+)"
# Clauses that need no label, and what is left of one that is among other words.
_LOOSE_POWERS = re.compile(rf"(?:^|[,;] ?)((?:[A-I]{_USES}? ?)+)(?=[,;.]|$)")
_LOOSE_RANGED = re.compile(r"(?:^|[,;] ?)(?:ranged|r)(?=[,;.]|$)", re.I)
_STRAY_POWER = re.compile(rf"\b[A-I]{_USES}")
_VALUE = r"(?![a-z])[:= ]*([^\s;()]*?)[,.]?(?=[\s;()]|$|,[a-z])"
_TRAP_STATS = {
    "Search DC": re.compile(rf"\bsearch(?: ?dc)?{_VALUE}", re.I),
    "Disable DC": re.compile(rf"\b(?:disable|disarm)(?: device)?(?: ?dc)?{_VALUE}", re.I),
    "Attack": re.compile(rf"\b(?:atk|attack(?=[: ]*[+0-9-])){_VALUE}", re.I),
    "Save DC": re.compile(rf"\bsave(?: ?dc|(?=[: ]*[0-9])){_VALUE}", re.I),
}
# Other ways to give a save or an attack, and how the game writes them.
_REWORDINGS = {
    re.compile(
        r"\b(?:reflex|ref)(?: save)?(?: dc)?[: ]+([0-9]+)|(?<!save )(?<!search )(?<!disable )"
        r"(?<!disarm )\bdc ([0-9]+)"
        r"(?: reflex(?: save)?| save|(?= (?:to avoid|avoids|negates|for|hal)))",
        re.I,
    ): r"Save DC \1\2",
    re.compile(
        r"(?<!atk )(?<!attack )([+-][0-9]+) (?:to hit|melee|ranged|attack)", re.I
    ): r"Atk \1",
}
_STRAYS = {
    "Save DC": (re.compile(r"\b(?:dc|save|reflex)\b\W*[0-9]+", re.I), "Save DC 15"),
    "Attack": (re.compile(r"(?<!\w)\+[0-9]+"), "Atk +8"),
}
_TRAP_SIGN = re.compile(r"\b(?:search|disable|disarm|atk|save)(?: ?dc)?[:= ]*[+-]?[0-9]", re.I)
_TRAP_ONLY = re.compile(r"\b(?:search|disable|disarm)(?: ?dc|[: ]*[0-9])", re.I)
_HARM = re.compile(
    r"\( ?(?P<amount>[0-9][^\s,()]*)(?: damage)?"
    r"(?P<poisoned> (?:plus|\+) (?:poison|(?P<poison>[^,()]+)))? ?(?:,(?P<type>[^()]*))?\)",
    re.I,
)
_SAVED = re.compile(
    r"\b(?:(?P<half>(?:for )?(?:1/2|½|half)(?: damage)?|halves)|to avoid|avoids|negates)", re.I
)
_POISON = re.compile(
    rf"{AFTER_NAME} *(?:(?P<known>injury|contact|inhaled|ingested)[,; ]+|(?P<other>[a-z]+)[,;] *)"
    r"dc[:= ]*(?P<dc>[^\s,;]+)(?(known)[,;]?|[,;])(?P<effect>.*)",
    re.I,
)
_POISON_SIGNS = [
    re.compile(sign, re.I)
    for sign in (r"\bdc\W*[0-9]", r"\b(?:injury|contact|inhaled|ingested)\b[,;)]", "-[0-9]|knock")
]


def read_monster(line: str, entry_from: Callable[[Cells], Monster]) -> Monster | None:
    cells = _MONSTER_STATS.cells(line)
    if not cells or not cells.keys() & {"HD", "END"}:
        return None
    powers = [cells.get("Powers", ""), *_LOOSE_POWERS.findall(cells["Notes"])]
    notes, is_ranged = _LOOSE_RANGED.subn("", _LOOSE_POWERS.sub("", cells["Notes"]))
    if stray := _STRAY_POWER.search(notes):
        raise unclear("Powers", stray[0], "Pow A 1/day")
    cells |= {"Powers": ", ".join(filter(None, powers)), "Notes": notes.lstrip(" ,;.")}
    return entry_from(cells | ({"Ranged": "yes"} if is_ranged else {}))


def read_trap(line: str, entry_from: Callable[[Cells], Trap]) -> Trap | None:
    text = plain(line)
    signs = list(_TRAP_SIGN.finditer(text))
    if not signs or not _TRAP_ONLY.search(text) or (len(signs) < 2 and not _HARM.search(text)):
        return None
    name, stats = name_before(
        line, min(signs[0].start(), *(each.start() for each in _TRAP_ONLY.finditer(text)))
    )
    cells = {"Name": name}
    for wording, usual in _REWORDINGS.items():
        stats = wording.sub(usual, stats)
    for label, pattern in _TRAP_STATS.items():
        values = pattern.findall(stats)
        if len(values) > 1:
            raise UserError(f"{label} is given twice.")
        cells[label] = (values[0] or "?") if values else ""
        stats = pattern.sub("", stats)
    harm = _HARM.search(stats)
    if not harm:
        raise UserError("It has no damage; write it in brackets, as in (1, arrow).")
    before, rest = stats[: harm.start()], stats[harm.end() :]
    for label, (pattern, example) in _STRAYS.items():
        if not cells[label] and (stray := pattern.search(f"{before};{rest}")):
            raise unclear(label, stray[0], example)
    saved = _SAVED.search(f"{before};{rest}") if cells["Save DC"] else None
    before, rest = (_SAVED.sub("", each, 1) if saved else each for each in (before, rest))
    return entry_from(
        cells
        | {
            "Mechanism": before.strip(" ,;."),
            "Half on save": "yes" if saved and saved["half"] else "no",
            "Damage": harm["amount"],
            "Damage type": harm["type"] or "",
            "Poison": harm["poison"] or (USUAL_POISON if harm["poisoned"] else ""),
            "Notes": rest.lstrip(" ,;.").rstrip(" ,;"),
        }
    )


def read_poison(line: str, entry_from: Callable[[Cells], Poison]) -> Poison | None:
    found = _POISON.search(plain(line))
    if not found:
        if all(sign.search(plain(line)) for sign in _POISON_SIGNS):
            raise UserError("Write a poison as in “Sap: Injury, DC 14, -1 DEX”.")
        return None
    effect, _, notes = found["effect"].partition(". ")
    if not effect.strip(" ."):
        raise UserError("It has no effect, such as -1 STR or knockout 1 hour.")
    name, delivery = line[: found.start()], found["known"] or found["other"]
    return entry_from(
        {"Name": name, "Delivery": delivery, "DC": found["dc"], "Effect": effect, "Notes": notes}
    )


def _power_list(creature: Character | Monster) -> list[str]:
    uses = Counter(daily_uses(creature.powers))
    return ["Pow " + " ".join(f"{letter} {n}/day" for letter, n in uses.items())] if uses else []


def character_line(character: Character, cells: Cells, _rules: Rules) -> str:
    stats = [f"{label} {cells[label]}" for label in ("Level", "STR", "DEX", "MIND")]
    stats += [f"AC {total_of(totals.ac_parts(character))}", f"END {totals.endurance(character)}"]
    weapons = [
        f"{weapon.name} {total_of(weapon.parts):+} ({weapon.damage})"
        for weapon in totals.weapons(character)
    ]
    parts = [", ".join(stats), cells["Class skills"], ", ".join(weapons), *_power_list(character)]
    return "; ".join(filter(None, parts))


def monster_line(monster: Monster, cells: Cells, _rules: Rules) -> str:
    stats = f"HD {monster.hd}, AC {monster.ac}, END {monster.endurance}, Da {cells['Damage']}"
    return ", ".join([stats, *_power_list(monster)])


def trap_line(trap: Trap, cells: Cells, _rules: Rules) -> str:
    poison = "poison" if trap.poison == USUAL_POISON else cells["Poison"]
    harm = [f"{trap.damage}" + (f" plus {poison}" if poison else ""), trap.damage_type]
    attack = "" if trap.attack is None else f"Atk {trap.attack:+}"
    saved = "for 1/2 damage" if trap.half_on_save else "to avoid"
    parts = [
        " ".join(filter(None, [trap.mechanism, attack, f"({', '.join(filter(None, harm))})"])),
        "" if trap.save_dc is None else f"Save DC {trap.save_dc} {saved}",
        f"Search DC {trap.search_dc}, Disable DC {trap.disable_dc}.",
    ]
    return "; ".join(filter(None, parts))


def poison_line(poison: Poison, _cells: Cells, _rules: Rules) -> str:
    return f"{poison.delivery}, DC {poison.dc}, {columns.outcome_text(poison, '-{loss} {ability}')}"
