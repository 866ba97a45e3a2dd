"""Stat lines for posting. The game has no notation of its own, so this one is gmdesk's."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from gmdesk.core.engine.dice_text import DICE
from gmdesk.core.errors import UserError
from gmdesk.core.notation.cells import plain, unclear
from gmdesk.core.notation.reading import Cells, SheetColumn
from gmdesk.core.notation.stat_lines import AFTER_NAME, LabelledStats
from gmdesk.core.rulebook.options import Rules
from gmdesk.games.stripped_down.engine import totals
from gmdesk.games.stripped_down.notation import columns
from gmdesk.games.stripped_down.records.creatures import Build, Enemy
from gmdesk.games.stripped_down.records.hazards import Hazard

_LISTS = ("Thrown", "Gear", "Spells")
_KIT = ("Primary", "Secondary", *_LISTS)
_ENEMY_STATS = LabelledStats(
    (*columns.RANKS, *columns.LISTED, *(SheetColumn(label, "") for label in (*_KIT, "Caster"))),
    lists=_LISTS,
)
_HAZARD = re.compile(
    rf"{AFTER_NAME} *(?P<kind>trap|poison), (?P<stat>[a-z]+) check"
    r"(?:, (?P<damage>[^,;]*) damage)?(?P<pierces>, ignores shields)?(?:[,;](?P<condition>.*))?$",
    re.I,
)
_STRAY_HARM = re.compile(rf"\b{DICE}|\b[0-9]+ damage|ignores shields", re.I)


def read_enemy(line: str, entry_from: Callable[[Cells], Enemy]) -> Enemy | None:
    cells = _ENEMY_STATS.cells(line)
    if not cells or not cells["Name"] or not cells.keys() & {"Charisma", "Hearts"}:
        return None
    if "Shields" in cells:  # a whole line, so no weapon means none
        cells.setdefault("Primary", "")
    try:
        enemy = entry_from(cells)
    except UserError:  # it may be that its spells or gear are another campaign's own
        lists = [f"{label} {cells.pop(label)}" for label in _LISTS if label in cells]
        enemy = entry_from(cells | {"Notes": "; ".join(filter(None, [*lists, cells["Notes"]]))})
    # The line gives totals, of which gear is a part.
    usual = replace(enemy, hearts=None, shields=None)
    for key, parts in (("hearts", totals.heart_parts), ("shields", totals.shield_parts)):
        (_, base), *extras = parts(usual)
        if (total := getattr(enemy, key)) is not None:
            listed = max(int(key == "hearts"), total - sum(value for _, value in extras))
            enemy = replace(enemy, **{key: None if listed == base else listed})
    return enemy


def _hazard_reader(kind: str) -> Callable[[str, Callable[[Cells], Hazard]], Hazard | None]:
    def read(line: str, entry_from: Callable[[Cells], Hazard]) -> Hazard | None:
        found = _HAZARD.search(plain(line).rstrip("."))
        if not found or found["kind"].lower() != kind:
            return None
        if not found["damage"] and (stray := _STRAY_HARM.search(found["condition"] or "")):
            raise unclear("Damage", stray[0], "Dexterity check, 1d8 damage, ignores shields")
        return entry_from(
            {
                "Name": line[: found.start()],
                "Stat": found["stat"],
                "Damage": found["damage"] or "",
                "Shields apply": "no" if found["pierces"] else "yes",
                "Condition": found["condition"] or "",
            }
        )

    return read


read_trap, read_poison = _hazard_reader("trap"), _hazard_reader("poison")


def creature_line(build: Build, cells: Cells, _rules: Rules) -> str:
    stats = [f"{column.label} {cells[column.label]}" for column in columns.RANKS]
    stats += [f"Hearts {totals.hearts(build)}", f"Shields {totals.full_shields(build)}"]
    hands = [
        f"{label} {cells[label]} {weapon.modes[0].damage}"
        for label, weapon in (("Primary", build.primary), ("Secondary", build.secondary))
        if weapon is not None
    ]
    labels = (*(["Caster"] if build.caster else []), *_LISTS, "Buff", "Derp")
    rest = [f"{label} {cells[label]}" for label in labels if cells[label]]
    return "; ".join([", ".join(stats), *hands, *rest])


def hazard_line(hazard: Hazard, _cells: Cells, _rules: Rules) -> str:
    parts = [
        f"{hazard.kind}, {hazard.stat} check",
        hazard.damage and f"{hazard.damage} damage",
        "" if hazard.shields_apply else "ignores shields",
        hazard.condition,
    ]
    return ", ".join(filter(None, parts))
