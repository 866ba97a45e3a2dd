"""Handing out, drawing and stowing weapons, gear and spells."""

from functools import partial

from msgspec.structs import replace

from gmdesk.core.errors import UserError
from gmdesk.core.play.actions import Action, ActionKey, Scope
from gmdesk.core.play.questions import Option
from gmdesk.core.records.kinds import ITEM_KINDS, Kind
from gmdesk.games.stripped_down.actions.keys import StrippedAction
from gmdesk.games.stripped_down.actions.stage import StrippedStage
from gmdesk.games.stripped_down.engine import creation
from gmdesk.games.stripped_down.engine.fighter import Fighter
from gmdesk.games.stripped_down.records.equipment import Gear, Spell, Weapon


def give(kind: Kind, stage: StrippedStage) -> None:
    gift = stage.subject(kind, f"Which {kind}?")
    if isinstance(gift, Weapon) and stage.answers.given.get("text"):
        gift = replace(gift, nickname=stage.answers.given["text"])
    name = gift.title if isinstance(gift, Weapon) else gift.name
    who = stage.target(f"Who gets {name}?", key="taker")
    before = {each.text for each in creation.advise_build(who.creature, stage.rules)}
    if isinstance(gift, Weapon):
        _arm(stage, who, gift)
    elif isinstance(gift, Gear):
        stage.edit(who, gear=(*who.creature.gear, gift))
    elif isinstance(gift, Spell):
        if any(known.id == gift.id for known in who.creature.spells):
            raise UserError(f"{who.name} already knows {name}.")
        stage.edit(who, spells=(*who.creature.spells, gift))
    stage.journal_gain(f"{who.name} gets {name}", who)
    for advice in creation.advise_build(who.creature, stage.rules):
        if advice.text not in before:
            stage.answers.warn(f"{advice.text}.")


def _arm(stage: StrippedStage, who: Fighter, weapon: Weapon) -> None:
    build = who.creature
    if weapon.slot == "thrown":
        count = stage.answers.number("count", "How many?", 1, 99, default=weapon.stock or 1)
        same = [each for each in build.thrown if replace(each, stock=weapon.stock) == weapon]
        stocked = replace(weapon, stock=count + sum(each.stock for each in same))
        stage.edit(who, thrown=(*(each for each in build.thrown if each not in same), stocked))
        return
    held = {"primary": build.primary, "secondary": build.secondary}
    options = [
        Option(slot, slot.title() + (f", in place of {old.title}" if old else ""))
        for slot, old in held.items()
    ]
    options.append(Option("carried", "Stowed"))
    slot = stage.answers.choose("slot", "In which hand?", options, default=weapon.slot)
    put_away = held.get(slot, weapon)
    if put_away is not None:
        stage.edit(who, stowed=(*who.creature.stowed, put_away))
    if slot in held:
        stage.edit(who, **{slot: weapon})


def draw(stage: StrippedStage) -> None:
    """Draw a stowed weapon, or stow one that is held."""
    who = stage.actor("Who draws or stows a weapon?")
    build = who.creature
    held = {"primary": build.primary, "secondary": build.secondary}
    options = [Option(str(n), f"Draw {each.title}") for n, each in enumerate(build.stowed)]
    options += [Option(slot, f"Stow {each.title}") for slot, each in held.items() if each]
    if not options:
        raise UserError(f"{who.name} has no weapon.")
    chosen = stage.answers.choose("item", "Which weapon?", options, options[0].value)
    if weapon := held.get(chosen):
        stage.edit(who, stowed=(*build.stowed, weapon), **{chosen: None})
        stage.fight.tell(f"{who.name} stows {weapon.title}", who)
        return
    stowed = list(build.stowed)
    weapon = stowed.pop(int(chosen))
    stage.edit(who, stowed=stowed)
    _arm(stage, who, weapon)
    stage.fight.tell(f"{who.name} draws {weapon.title}", who)


def add_to_inventory(stage: StrippedStage, who: Fighter, text: str) -> None:
    if who.is_hero:
        stage.edit(who, inventory=f"{who.saved().inventory}\n{text}".strip())


def treasure(stage: StrippedStage) -> None:
    """Hand out what the answers name: a record under its kind, or else words under `text`."""
    answers = stage.answers.given
    if kind := next((kind for kind in ITEM_KINDS if kind in answers), None):
        give(kind, stage)
        return
    found = stage.answers.text("text", "What is found?")
    who = stage.target(f"Who takes {found}?", stage.heroes, key="taker")
    add_to_inventory(stage, who, found)
    stage.journal_gain(f"{who.name} takes {found}", who)


ACTIONS = (
    Action(StrippedAction.EQUIP, "Draw or stow a weapon", draw, Scope.CHARACTER),
    Action(
        StrippedAction.GIVE_WEAPON,
        "Give a weapon",
        partial(give, Kind.WEAPON),
        Scope.ENTRY,
        subject=Kind.WEAPON,
    ),
    Action(
        StrippedAction.GIVE_GEAR,
        "Give gear",
        partial(give, Kind.GEAR),
        Scope.ENTRY,
        subject=Kind.GEAR,
    ),
    Action(
        StrippedAction.GIVE_SPELL,
        "Give a spell",
        partial(give, Kind.SPELL),
        Scope.ENTRY,
        subject=Kind.SPELL,
    ),
    Action(ActionKey.TREASURE, "Hand out treasure", treasure, Scope.HIDDEN),
)
