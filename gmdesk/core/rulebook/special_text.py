"""A special read back as a sentence, for its editor, cards and sheets."""

from collections.abc import Sequence

from gmdesk.core.blocks import Block, Cell, Gauge, Stat, Table, Text
from gmdesk.core.engine.effects import effect_problem, effect_text, read_effect
from gmdesk.core.engine.terms import Terms
from gmdesk.core.records.specials import EVERYONE, HeldSpecial, Special
from gmdesk.core.text.wording import counted, listed

_MOMENTS = {
    "action": "Action",
    "always": "Always",
    "start": "As a fight starts",
    "turn": "Each turn",
    "hit": "On a hit",
    "hurt": "When hurt",
    "drop": "When it drops",
}


def special_text(special: Special, terms: Terms) -> str:
    """All that a special does, in words: "On a hit: paralysed (2 rounds). STR 13 avoids it." """
    does = _effects(special, terms)
    sentences = [f"{_moment(special, terms)}: {listed(does)}"] if does else []
    if special.roll:
        sentences.append("Needs a roll")
    if special.save is not None:
        save = terms.save_text(special.save)
        outcome = "halves the damage" if special.save.half and special.damage else "avoids it"
        sentences.append(f"{save[0].upper()}{save[1:]} {outcome}")
    if special.immune:
        sentences.append(f"Immune to {listed(special.immune)}")
    if special.recharge:
        sentences.append(f"Comes back on a d6 of {special.recharge}+")
    elif special.uses:
        times = {1: "Once", 2: "Twice"}.get(special.uses, f"{special.uses} times")
        sentences.append(f"{times} a day")
    return "".join(f"{each}. " for each in sentences).strip() or "It does nothing yet."


def held_text(held: HeldSpecial, terms: Terms) -> str:
    """What a special that someone holds does, in words, with those that are used with it."""
    text = " ".join(special_text(each, terms) for each in (held.special, *held.riders))
    if held.is_switched and held.special.when == "always":
        return text.replace(_MOMENTS["always"], "While on", 1)
    return f"{text} This switches it on." if held.is_switched else text


def _moment(special: Special, terms: Terms) -> str:
    moment = _MOMENTS.get(special.when, terms.quick_action)
    if special.at_least and special.when in ("hit", "hurt"):
        moment += f" for {special.at_least} or more"
    clauses = [moment]
    if special.bloodied:
        clauses.append("with half or less left")
    if special.unless:
        clauses.append(f"unless {special.unless}")
    if whom := _whom(special):
        clauses.append(whom)
    return ", ".join(clauses)


def _whom(special: Special) -> str:
    aim, most = special.aimed_at, special.most_targets
    if aim == "self":
        return "on itself" if special.damage or special.when == "hit" else ""
    if aim == "other":
        whom = "" if special.when == "hit" else "on the attacker"
        return f"{whom}{_how_near(special)}".strip()
    noun = "foe" if aim == "foes" else "friend"
    whom = {1: f"a {noun}", EVERYONE: f"every {noun}"}.get(most, f"up to {most} {noun}s")
    if special.blast and special.is_chosen and aim == "foes" and most == EVERYONE:
        whom = "everyone"  # a blast that is aimed catches both sides
    if special.blast:
        whom += f" in a blast of {counted(special.blast, 'square')}"
    return f"on {whom}{_how_near(special)}"


def _how_near(special: Special) -> str:
    if special.range == 1 and not special.blast:
        return " beside it"
    return f" within {special.range}" if special.range else ""


def _effects(special: Special, terms: Terms) -> list[str]:
    piercing = f" that ignores {terms.defense}" if special.piercing and terms.has_armor else ""
    effects = {
        f"{special.damage} damage{piercing}": special.damage,
        f"heals {special.heal}": special.heal,
        condition_text(special.condition, terms): special.condition,
        f"exposure to {special.poison}": special.poison,
        f"summons {special.summon}": special.summon,
        "it attacks only that one until it falls": special.locks,
    }
    return [text for text, is_used in effects.items() if is_used]


def condition_text(typed: str, terms: Terms) -> str:
    """A typed condition in words: "Chilled 2 -2 hit" as "Chilled (-2 to hit, 2 rounds)"."""
    return typed if effect_problem(typed) else effect_text(read_effect(typed, 0, ""), terms, 0)


def special_blocks(held: Sequence[HeldSpecial], terms: Terms) -> list[Block]:
    """A table of specials, with a box for each use. Nothing, where there are none."""

    def uses(each: HeldSpecial) -> Cell:
        text = f"{each.size - each.spent} of {each.size} left"
        return Gauge("box", each.size, each.spent, text=text) if each.size else ""

    rows = tuple((Stat("", each.title), held_text(each, terms), uses(each)) for each in held)
    if not any(each.size for each in held):
        return [Text(held_text(each, terms), lead=each.title) for each in held]
    return [Table(("Special", "What it does", "Uses"), rows, (2, 5.2, 1.4))]
