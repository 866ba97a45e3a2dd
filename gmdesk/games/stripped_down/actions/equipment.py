"""Handing out, drawing and stowing weapons, gear and spells."""

from functools import partial

from msgspec.structs import replace

from gmdesk.core.errors import UserError
from gmdesk.core.play.actions import Action, ActionKey, Scope
from gmdesk.core.play.inventory import Inventory
from gmdesk.core.play.questions import Option
from gmdesk.core.records.fields import checked
from gmdesk.core.records.kinds import ITEM_KINDS, Kind
from gmdesk.games.stripped_down.actions.keys import StrippedAction
from gmdesk.games.stripped_down.actions.stage import StrippedStage
from gmdesk.games.stripped_down.engine import creation
from gmdesk.games.stripped_down.engine.fight import StrippedFight
from gmdesk.games.stripped_down.engine.fighter import Fighter
from gmdesk.games.stripped_down.records.creatures import Build
from gmdesk.games.stripped_down.records.equipment import Gear, Spell, Weapon


class StrippedInventory(Inventory[StrippedFight, Fighter]):
    hands = ("primary", "secondary")
    pockets = ("stowed", "thrown", "gear")

    def pocket_for(self, item: Weapon | Gear) -> str:
        if isinstance(item, Gear):
            return "gear"
        return "thrown" if item.slot == "thrown" else "stowed"

    def count(self, item: Weapon | Gear) -> int:
        if isinstance(item, Gear):
            return item.quantity
        return item.stock if item.slot == "thrown" else 1

    def with_count(self, item: Weapon | Gear, count: int) -> Weapon | Gear:
        if isinstance(item, Gear):
            return replace(item, quantity=count)
        return replace(item, stock=count) if item.slot == "thrown" else item

    def text(self, item: Weapon | Gear) -> str:
        if isinstance(item, Gear):
            return super().text(item)
        return f"{item.title} x{item.stock}" if item.slot == "thrown" else item.title

    def receive(self, stage: StrippedStage, who: Fighter, item: Weapon | Gear) -> None:
        if self.pocket_for(item) == "stowed" and isinstance(item, Weapon):
            _arm(stage, who, item)
        else:
            super().receive(stage, who, item)


INVENTORY = StrippedInventory()


def give(kind: Kind, stage: StrippedStage) -> None:
    gift = stage.subject(kind, f"Which {kind}?")
    if isinstance(gift, Weapon) and stage.answers.given.get("text"):
        gift = replace(gift, nickname=stage.answers.given["text"])
    name = gift.title if isinstance(gift, Weapon) else gift.name
    who = stage.target(f"Who gets {name}?", key="taker")
    before = {each.text for each in creation.advise_build(who.creature, stage.rules)}
    if isinstance(gift, Weapon) and gift.slot == "thrown":
        gift = replace(
            gift, stock=stage.answers.number("count", "How many?", 1, 99, gift.stock or 1)
        )
    if not isinstance(gift, Spell):
        INVENTORY.receive(stage, who, gift)
    else:
        if any(known.id == gift.id for known in who.creature.spells):
            raise UserError(f"{who.name} already knows {name}.")
        stage.edit(who, spells=(*who.creature.spells, gift))
    stage.journal_gain(f"{who.name} gets {name}", who)
    for advice in creation.advise_build(who.creature, stage.rules):
        if advice.text not in before:
            stage.answers.warn(f"{advice.text}.")


def _arm(stage: StrippedStage, who: Fighter, weapon: Weapon) -> None:
    """Ask which hand takes a weapon. Whatever was in it is stowed whole."""
    held = {"primary": who.creature.primary, "secondary": who.creature.secondary}
    options = [
        Option(slot, slot.title() + (f", in place of {old.title}" if old else ""))
        for slot, old in held.items()
    ]
    options.append(Option("carried", "Stowed"))
    usual = weapon.slot if weapon.slot in held else "carried"
    slot = stage.answers.choose("slot", "In which hand?", options, usual)
    put_away = held.get(slot, weapon)
    if put_away is not None:
        stage.edit(who, stowed=(*who.creature.stowed, put_away))
    if slot in held:
        stage.edit(who, **{slot: weapon})


def draw(stage: StrippedStage) -> None:
    """Draw or stow a weapon, or put on or take off a piece of gear."""
    who = stage.actor("Who draws or stows something?")
    build: Build = who.saved()
    items = {at: item for at, item in INVENTORY.items(build).items() if not at.startswith("thrown")}
    stowed = [
        at
        for at, item in items.items()
        if at.startswith("stowed") or getattr(item, "stowed", False)
    ]
    options = [Option(at, f"Draw {items[at].title}") for at in stowed]
    options += [Option(at, f"Stow {item.title}") for at, item in items.items() if at not in stowed]
    if not options:
        raise UserError(f"{who.name} has nothing to draw or stow.")
    place = stage.answers.choose("item", "Which?", options, options[0].value)
    item = items[place]
    who.load(INVENTORY.without(build, place, INVENTORY.count(item)))
    if isinstance(item, Gear):
        who.load(INVENTORY.with_item(who.saved(), replace(item, stowed=not item.stowed)))
    elif place in stowed:
        _arm(stage, who, item)
    else:
        who.load(INVENTORY.with_item(who.saved(), item))
    stage.fight.tell(f"{who.name} {'draws' if place in stowed else 'stows'} {item.title}", who)


def add_to_inventory(who: Fighter, name: str) -> None:
    """Give someone a thing that is known only by its name."""
    who.load(INVENTORY.with_item(who.saved(), checked({"name": name}, Gear)))


def treasure(stage: StrippedStage) -> None:
    """Hand out what the answers name: a record under its kind, or else words under `text`."""
    answers = stage.answers.given
    stage.answers.takes_defaults = True
    if kind := next((kind for kind in ITEM_KINDS if kind in answers), None):
        give(kind, stage)
        return
    found = stage.answers.text("text", "What is found?")
    who = stage.target(f"Who takes {found}?", stage.heroes, key="taker")
    add_to_inventory(who, found)
    stage.journal_gain(f"{who.name} takes {found}", who)


ACTIONS = (
    Action(StrippedAction.EQUIP, "Draw or stow", draw, Scope.CHARACTER),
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
