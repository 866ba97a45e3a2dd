"""The keys of Tiny Quest's JSON that are not simply a record's fields."""

from collections import Counter

import msgspec

from gmdesk.core.engine.dice_text import total_of
from gmdesk.core.notation.reading import Values
from gmdesk.core.rulebook.options import Rules
from gmdesk.games.tiny_quest.engine import totals
from gmdesk.games.tiny_quest.records.creatures import SKILLS, Character, Monster
from gmdesk.games.tiny_quest.records.powers import Power, daily_uses


def character_totals(character: Character, _rules: Rules) -> Values:
    weapons = [
        {"to_hit": total_of(weapon.parts), "damage": weapon.damage}
        for weapon in totals.held_weapons(character)
    ]
    return {
        "totals": {
            "ac": total_of(totals.ac_parts(character)),
            "endurance": totals.endurance(character),
            "skills": {name: totals.skill(character, name) for name in SKILLS},
            "weapons": weapons,
        }
    }


def powers_by_letter(monster: Monster, _rules: Rules) -> Values:
    """A creature's powers, as they are exported.

    `named_powers` is there only when the uses by letter do not say everything.
    """
    uses = _uses(monster.powers)
    unnamed = [(power.letter, power.uses) for power in monster.powers if not power.name]
    if unnamed == list(uses.items()):
        return {"powers": uses}
    return {"powers": uses, "named_powers": msgspec.to_builtins(monster.powers)}


def powers_listed(body: Values) -> Values:
    named = msgspec.convert(body.pop("named_powers", ()), tuple[Power, ...])
    uses = body.get("powers")
    if not isinstance(uses, dict):
        return body
    return body | {"powers": named if _uses(named) == uses else _as_list(uses)}


def _uses(powers: tuple[Power, ...]) -> dict[str, int]:
    return dict(Counter(daily_uses(powers)))


def _as_list(uses: Values) -> list[Values]:
    return [{"letter": letter, "uses": uses[letter]} for letter in sorted(uses)]
