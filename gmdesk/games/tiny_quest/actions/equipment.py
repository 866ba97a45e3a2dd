"""Buying, finding and equipping gear."""

from typing import Any

from msgspec.structs import replace

from gmdesk.core import limits
from gmdesk.core.engine.dice_text import total_of
from gmdesk.core.errors import UserError
from gmdesk.core.play.actions import TARGET, Action, ActionKey, Scope
from gmdesk.core.play.inventory import Inventory
from gmdesk.core.play.questions import Option
from gmdesk.core.records.kinds import Kind
from gmdesk.games.tiny_quest.actions.growth import grant
from gmdesk.games.tiny_quest.actions.keys import TinyAction
from gmdesk.games.tiny_quest.actions.stage import TinyStage
from gmdesk.games.tiny_quest.engine import totals
from gmdesk.games.tiny_quest.engine.fight import TinyFight
from gmdesk.games.tiny_quest.engine.fighter import Fighter
from gmdesk.games.tiny_quest.records.creatures import ABILITIES, Character
from gmdesk.games.tiny_quest.records.equipment import (
    NOTHING,
    SLOTS,
    TYPE_NAMES,
    GearWare,
    Item,
    Ware,
    WeaponWare,
)
from gmdesk.games.tiny_quest.records.powers import POWERS
from gmdesk.games.tiny_quest.views.cards import ware_effect

CARRIED = "carried"
_LEFT_OPEN = {
    "melee": "Grace or Force?",
    "armor": "Light or heavy?",
    "ring": "A ring of which ability?",
    "scroll": "A scroll of which power?",
}


class TinyInventory(Inventory[TinyFight, Fighter]):
    hands = tuple(SLOTS)
    pockets = (CARRIED,)
    money = "loot"
    empty_hand = NOTHING

    def receive(self, stage: TinyStage, who: Fighter, item: Item) -> None:
        before: Character = who.saved()
        _place(stage, who, before, item)
        _tell_differences(stage, who, before)

    def part_with(self, stage: TinyStage, who: Fighter, left: Character) -> None:
        before: Character = who.saved()
        who.load(left)
        _tell_differences(stage, who, before)


INVENTORY = TinyInventory()


def buy(stage: TinyStage) -> None:
    who = stage.hero("Who is buying?")
    ware = _ware(stage, who)
    loot = who.character.loot
    price = ware.price * stage.answers.toggle("pay", f"Pay {ware.price} Loot", "Y", True)
    if price > loot:
        stage.answers.warn(f"That costs {price} Loot; {who.name} has {loot}.")
    paid = min(price, loot)
    stage.edit(who, loot=loot - paid)
    _receive(stage, who, ware, *(("buys", f" for {paid} Loot") if paid else ("gets", "")))


def _ware(stage: TinyStage, who: Fighter) -> Ware:
    if Kind.WEAPON in stage.answers.given or Kind.GEAR in stage.answers.given:
        named: Ware = stage.subject(
            Kind.WEAPON if Kind.WEAPON in stage.answers.given else Kind.GEAR, ""
        )
        return named
    wares = {
        each.id: each for each in (*stage.campaign.all(WeaponWare), *stage.campaign.all(GearWare))
    }
    options = [
        Option(
            key, each.name, ware_effect(each), f"{each.price} Loot", each.price > who.character.loot
        )
        for key, each in wares.items()
        if not each.unique
    ]
    prompt = f"{who.name} has {who.character.loot} Loot. Buy what?"
    return wares[stage.answers.choose("ware", prompt, options)]


def _receive(stage: TinyStage, who: Fighter, ware: Ware, verb: str, remark: str) -> None:
    """Ask what the ware leaves open, and where it goes. The journal says `verb`, it, `remark`."""
    before: Character = who.saved()
    items = _forms_of(ware)
    options = [
        Option(key, _form_label(item), _form_detail(before, item)) for key, item in items.items()
    ]
    item = items[stage.answers.choose("form", _LEFT_OPEN.get(ware.type, ""), options)]
    if item.type in SLOTS["primary"] + SLOTS["ranged"] + SLOTS["armor"]:
        item = replace(item, name=stage.answers.name("name", "Call it what?", item.name))
    choice = f" of {_form_label(item)}" if item.of else ""
    stage.journal_gain(f"{who.name} {verb} {ware.name}{choice}{remark}", who)
    _place(stage, who, before, item)
    _tell_differences(stage, who, before)
    stage.answers.review()


def _forms_of(ware: Ware) -> dict[str, Item]:
    forms: dict[str, list[Any]] = {
        "melee": [("grace", ""), ("force", "")],
        "armor": [("light", ""), ("heavy", "")],
        "ring": [("ring", ability) for ability in ABILITIES],
        "scroll": [("scroll", letter) for letter in POWERS],
    }
    notes = "" if ware.built_in else ware.notes
    pairs = forms.get(ware.type, [(ware.type, "")])
    return {
        of or kind: Item(
            kind, ware.name, ware.quality, of, notes, ware.specials, charges=ware.charges
        )
        for kind, of in pairs
    }


def _form_label(item: Item) -> str:
    if item.type == "scroll":
        return f"{POWERS[item.of].title} ({item.of})"
    return item.of or TYPE_NAMES[item.type]


def _form_detail(character: Character, item: Item) -> str:
    if item.type == "scroll":
        return POWERS[item.of].summary
    return _differences(character, _with(character, item, _slots(item)[0]))


def _slots(item: Item) -> list[str]:
    return [*(slot for slot, types in SLOTS.items() if item.type in types), CARRIED]


def _best_slot(character: Character, item: Item) -> str:
    """The first slot where an item would not push out something better."""
    held = {slot: getattr(character, slot) for slot in _slots(item)[:-1]}
    fit = (slot for slot, old in held.items() if not old.held or old.quality <= item.quality)
    return next(fit, CARRIED)


def _place(stage: TinyStage, who: Fighter, before: Character, item: Item, leaving: str = "") -> str:
    """Put an item that `who` does not hold yet into the slot that the GM picks, and return it."""
    now: Character = who.saved()
    slots = [slot for slot in _slots(item) if slot != leaving]
    usual = slots[0] if leaving else _best_slot(now, item)
    options = [
        Option(slot, _slot_label(now, slot), _differences(before, _with(now, item, slot)))
        for slot in slots
    ]
    slot = stage.answers.choose(
        "slot", f"Where does {item.title} go?", options, usual if len(slots) > 1 else None
    )
    if slot == "ring" and now.ring.held:
        stage.answers.warn(f"Only one ring works at a time, so {now.ring.title} comes off.")
    who.load(_with(now, item, slot))
    return slot


def _tell_differences(stage: TinyStage, who: Fighter, before: Character) -> None:
    if change := _differences(before, who.character):
        stage.fight.tell(f"{who.name}: {change}", None, who)


def _slot_label(character: Character, slot: str) -> str:
    if slot == CARRIED:
        return "Into the pack"
    old: Item = getattr(character, slot)
    return slot.title() + (f", in place of {old.title}" if old.held else "")


def _with(character: Character, item: Item, slot: str) -> Character:
    """The character with one of an item in a slot. The rest, and what was there, go in the pack."""
    if slot == CARRIED:
        return INVENTORY.with_item(character, item)
    old: Item = getattr(character, slot)
    if old.held:
        character = INVENTORY.with_item(character, old)
    if item.quantity > 1:
        character = INVENTORY.with_item(character, INVENTORY.rest_of(item, 1))
    return replace(character, **{slot: INVENTORY.with_count(item, 1)})


def _figures(character: Character) -> dict[str, str]:
    attacks = totals.held_weapons(character)
    return {
        **{name: f"{totals.ability(character, name):+}" for name in ABILITIES},
        "AC": str(total_of(totals.ac_parts(character))),
        "move": str(totals.move(character)),
        **dict.fromkeys(("primary", "backup", "ranged"), "none"),
        **{each.key: f"{each.bonus:+} ({each.damage} damage)" for each in attacks},
    }


def _differences(before: Character, after: Character) -> str:
    old, new = _figures(before), _figures(after)
    return ", ".join(f"{name} {old[name]} → {new[name]}" for name in old if old[name] != new[name])


def _options(items: dict[str, Item]) -> list[Option]:
    return [Option(k, item.title, k if k in SLOTS else "in the pack") for k, item in items.items()]


def equip(stage: TinyStage) -> None:
    who = stage.hero()
    before: Character = who.saved()
    items = {place: item for place, item in INVENTORY.items(before).items() if item.is_equipment}
    if not items:
        raise UserError(f"{who.name} has nothing to hold or wear.")
    place = stage.answers.choose("item", "Equip or put away what?", _options(items))
    item = INVENTORY.with_count(items[place], 1)
    who.load(INVENTORY.without(before, place, 1))
    slot = _place(stage, who, before, item, leaving=place)
    verb = "puts away" if slot == CARRIED else "equips"
    stage.fight.tell(f"{who.name} {verb} {item.title}", None, who)
    _tell_differences(stage, who, before)
    stage.answers.review()


def treasure(stage: TinyStage) -> None:
    """Hand out what the answers name: an `amount` of Loot, a ware under its kind, or `text`."""
    answers = stage.answers.given
    amount = stage.answers.number("amount", "Loot each", 0, limits.AMOUNT)
    stage.answers.takes_defaults = True
    stage.answers.review()
    if amount:
        heroes = stage.heroes
        if stage.answers.toggle("some", "Only some get the Loot", "S", TARGET in answers):
            heroes = stage.chosen_or_party(f"Who gets {amount} Loot?", heroes)
        grant(stage, heroes, 0, amount)
    if Kind.WEAPON in answers or Kind.GEAR in answers:
        who = stage.target("Who takes the item?", stage.heroes, key="taker")
        ware = _ware(stage, who)
        name = answers.get("text") or ware.name
        remark = "" if name == ware.name else f" ({ware.name})"
        _receive(stage, who, replace(ware, name=name), "takes", remark)
    elif found := answers.get("text"):
        # Beside an amount, the words may only say what the Loot is.
        if amount and not stage.answers.toggle("kept", f"Someone keeps {found}", "K", False):
            stage.journal_gain(f"Found: {found}")
            return
        who = stage.target(f"Who takes {found}?", stage.heroes, key="taker")
        who.load(INVENTORY.with_item(who.saved(), Item(name=found)))
        stage.journal_gain(f"{who.name} takes {found}", who)


ACTIONS = (
    Action(TinyAction.BUY, "Shop", buy, Scope.CHARACTER),
    Action(TinyAction.EQUIP, "Equip", equip, Scope.CHARACTER),
    Action(TinyAction.BUY_WEAPON, "Buy or give this weapon", buy, Scope.ENTRY, subject=Kind.WEAPON),
    Action(TinyAction.BUY_GEAR, "Buy or give this gear", buy, Scope.ENTRY, subject=Kind.GEAR),
    Action(ActionKey.TREASURE, "Hand out treasure", treasure, Scope.HIDDEN),
)
