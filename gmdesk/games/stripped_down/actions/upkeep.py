"""Rest, wear, the derp, and handing out weapons, gear and spells."""

from functools import partial

from msgspec.structs import replace

from gmdesk.core import clock, limits
from gmdesk.core.actions import Action, Scope
from gmdesk.core.errors import UserError
from gmdesk.core.game import Tally
from gmdesk.core.names import listed
from gmdesk.core.questions import Option
from gmdesk.core.records import ITEM_KINDS, Kind
from gmdesk.core.script import read_number
from gmdesk.games.stripped_down import creation, totals
from gmdesk.games.stripped_down.actions.stage import StrippedStage
from gmdesk.games.stripped_down.equipment import Gear, Spell, Weapon
from gmdesk.games.stripped_down.fighter import Fighter
from gmdesk.games.stripped_down.options import has_magic


def rest(stage: StrippedStage) -> None:
    ask, fight = stage.ask, stage.fight
    hearts = ask.toggle("hearts", "Hearts", "E", True)
    bottles = has_magic(stage.rules) and ask.toggle("bottles", "Bottles", "B", True)
    is_night = ask.toggle("new day", "Stay until dawn, when buffs come back", "N")
    rested = clock.read_span(ask.text("time", "Rest how long?", default="8 h"), clock.HOUR)
    if stage.state is not None:
        stage.ask.warn(f"{stage.state.name} is still running.")
    until_dawn = clock.next_dawn(fight.clock) - fight.clock if is_night else 0
    rested = stage.pass_time(max(rested, until_dawn))
    news = stage.label = f"The party rests {clock.span_text(rested)}"
    fight.tell(f"{news}, until {clock.time_text(fight.clock)}")
    for who in stage.heroes:
        fight.rest(who, rested, hearts, bottles)


def calm_down(stage: StrippedStage) -> None:
    """Switch each PC's derp off as a fight ends, unless the GM keeps it on."""
    for who in stage.heroes:
        derp = who.build.derp
        if derp.on and not stage.ask.toggle(f"keep {who.id}", f"{who.name}'s derp stays on", ""):
            stage.edit(who, derp=replace(derp, on=False))
            stage.fight.tell(f"{who.name}'s derp is off", who)


def wear(stage: StrippedStage) -> None:
    who = stage.target("Whose shields are worn down or mended?", default=stage.active)
    full, now = totals.full_shields(who.build), who.shields
    prompt = f"{who.name} has {now} of {full} shields. How many now?"
    typed = stage.ask.text("shields", prompt, "A number, or a change such as -2 or +1", "-1")
    number = read_number(typed, -full, full, "That")
    left = max(0, min(full, now + number)) if typed.startswith(("+", "-")) else number
    stage.edit(who, wear=full - left)
    stage.fight.tell(f"{who.name}'s shields go from {now} to {left}", None, who)


def switch_derp(stage: StrippedStage) -> None:
    who = stage.actor("Whose derp?")
    derp = who.build.derp
    if not derp.text:
        raise UserError(f"{who.name} has no derp.")
    stage.edit(who, derp=replace(derp, on=not derp.on))
    news = stage.label = f"{who.name}'s derp is {'off' if derp.on else 'on'}"
    stage.fight.tell(news if derp.on else f"{news}. {derp.text}", who)


def give(kind: Kind, stage: StrippedStage) -> None:
    gift = stage.subject(kind, f"Which {kind}?")
    if isinstance(gift, Weapon) and stage.ask.answers.get("text"):
        gift = replace(gift, nickname=stage.ask.answers["text"])
    name = gift.title if isinstance(gift, Weapon) else gift.name
    who = stage.target(f"Who gets {name}?", key="taker")
    before = {each.text for each in creation.advise_build(who.build, stage.rules)}
    if isinstance(gift, Weapon):
        _arm(stage, who, gift)
    elif isinstance(gift, Gear):
        stage.edit(who, gear=(*who.build.gear, gift))
    elif isinstance(gift, Spell):
        if any(known.id == gift.id for known in who.build.spells):
            raise UserError(f"{who.name} already knows {name}.")
        stage.edit(who, spells=(*who.build.spells, gift))
    stage.chronicle(f"{who.name} gets {name}", who)
    for advice in creation.advise_build(who.build, stage.rules):
        if advice.text not in before:
            stage.ask.warn(f"{advice.text}.")


def _arm(stage: StrippedStage, who: Fighter, weapon: Weapon) -> None:
    build = who.build
    if weapon.slot == "thrown":
        count = stage.ask.number("count", "How many?", 1, 99, default=weapon.stock or 1)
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
    slot = stage.ask.choose("slot", "In which hand?", options, default=weapon.slot)
    put_away = held.get(slot, weapon)
    if put_away is not None:
        stage.edit(who, stowed=(*who.build.stowed, put_away))
    if slot in held:
        stage.edit(who, **{slot: weapon})


def draw(stage: StrippedStage) -> None:
    """Draw a stowed weapon, or stow one that is held."""
    who = stage.actor("Who draws or stows a weapon?")
    build = who.build
    held = {"primary": build.primary, "secondary": build.secondary}
    options = [Option(str(n), f"Draw {each.title}") for n, each in enumerate(build.stowed)]
    options += [Option(slot, f"Stow {each.title}") for slot, each in held.items() if each]
    if not options:
        raise UserError(f"{who.name} has no weapon.")
    chosen = stage.ask.choose("item", "Which weapon?", options, options[0].value)
    if weapon := held.get(chosen):
        stage.edit(who, stowed=(*build.stowed, weapon), **{chosen: None})
        stage.fight.tell(f"{who.name} stows {weapon.title}", who)
        return
    stowed = list(build.stowed)
    weapon = stowed.pop(int(chosen))
    stage.edit(who, stowed=stowed)
    _arm(stage, who, weapon)
    stage.fight.tell(f"{who.name} draws {weapon.title}", who)


def _add_to_inventory(stage: StrippedStage, who: Fighter, text: str) -> None:
    if who.is_hero:
        stage.edit(who, inventory=f"{who.saved().inventory}\n{text}".strip())


def treasure(stage: StrippedStage) -> None:
    """The answer `text`, or a record's id under its kind, says what is found."""
    answers = stage.ask.answers
    if kind := next((kind for kind in ITEM_KINDS if kind in answers), None):
        give(kind, stage)
        return
    found = stage.ask.text("text", "What is found?")
    who = stage.target(f"Who takes {found}?", stage.heroes, key="taker")
    _add_to_inventory(stage, who, found)
    stage.chronicle(f"{who.name} takes {found}", who)


def _number(typed: str, most: int, who: Fighter, what: str) -> int:
    return read_number(typed or "0", 0, min(most, limits.AMOUNT), f"{who.name}'s {what}")


def _tally_hearts(stage: StrippedStage, who: Fighter, typed: str) -> None:
    stage.edit(who, wounds=who.limit - _number(typed, who.limit, who, "hearts"))


def _tally_shields(stage: StrippedStage, who: Fighter, typed: str) -> None:
    full = totals.full_shields(who.build)
    stage.edit(who, wear=full - _number(typed, full, who, "shields"))


def _tally_bottles(stage: StrippedStage, who: Fighter, typed: str) -> None:
    who.bottles = _number(typed, who.full_bottles, who, "bottles")


def _tally_buff(stage: StrippedStage, who: Fighter, typed: str) -> None:
    buff = who.build.buff
    stage.edit(who, buff=replace(buff, spent=_number(typed, buff.uses, who, "buff uses")))


def _stock_text(who: Fighter) -> str:
    return " ".join(str(weapon.stock) for weapon in who.saved().thrown)


def _tally_stock(stage: StrippedStage, who: Fighter, typed: str) -> None:
    thrown, counts = who.saved().thrown, typed.replace(",", " ").split()
    if len(counts) != len(thrown):
        names = listed(weapon.title for weapon in thrown)
        raise UserError(
            f"Give a number for each of: {names}."
            if thrown
            else f"{who.name} has nothing to throw."
        )
    stocks = (_number(count, limits.AMOUNT, who, "stock") for count in counts)
    stage.edit(who, thrown=tuple(replace(each, stock=next(stocks)) for each in thrown))


def _tally_finds(stage: StrippedStage, who: Fighter, typed: str) -> None:
    _add_to_inventory(stage, who, typed)
    stage.chronicle(f"{who.name} takes {typed}", who)


TALLIES = (
    Tally("Hearts left", "", lambda who: str(who.left()), _tally_hearts),
    Tally("Shields left", "After wear", lambda who: str(who.shields), _tally_shields),
    Tally("Bottles left", "", lambda who: str(who.bottles), _tally_bottles, has_magic),
    Tally("Buff uses spent", "", lambda who: str(who.build.buff.spent), _tally_buff),
    Tally("Thrown left", "A number for each kind", _stock_text, _tally_stock),
    Tally("Found", "Goes into the inventory", lambda _who: "", _tally_finds),
)
ACTIONS = (
    Action("rest", "Rest", rest, Scope.PARTY, "Ctrl+R"),
    Action("derp", "Switch the derp", switch_derp, Scope.CREATURE, "Shift+D"),
    Action("equip", "Draw or stow a weapon", draw, Scope.CHARACTER),
    Action("wear", "Wear or mend shields", wear, Scope.CREATURE, "W"),
    *(
        Action(f"give-{kind}", f"Give {what}", partial(give, kind), Scope.ENTRY, subject=kind)
        for kind, what in zip(ITEM_KINDS, ("a weapon", "gear", "a spell"), strict=True)
    ),
    Action("treasure", "Hand out treasure", treasure, Scope.HIDDEN),
)
