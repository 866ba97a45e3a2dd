"""XP, Loot and levels."""

from collections.abc import Sequence

from gmdesk.core import limits
from gmdesk.core.actions import Action, Scope
from gmdesk.core.errors import UserError
from gmdesk.core.game import Tally
from gmdesk.core.names import listed
from gmdesk.core.questions import Option
from gmdesk.core.records import Kind
from gmdesk.core.script import read_number
from gmdesk.games.tiny_quest import advancement, totals
from gmdesk.games.tiny_quest.actions.stage import TinyStage
from gmdesk.games.tiny_quest.creatures import ABILITY_FIELDS, TOP_LEVEL
from gmdesk.games.tiny_quest.fighter import Fighter
from gmdesk.games.tiny_quest.powers import (
    POWERS,
    NamedPower,
    daily_uses,
    with_use,
    without,
)

_MOST_AWARDED = 999


def award(stage: TinyStage) -> None:
    _award(stage, stage.chosen_or_party("Who earns it?", stage.heroes), usual_xp=0)


def award_for_fight(stage: TinyStage, heroes: Sequence[Fighter]) -> None:
    """XP and Loot for the survivors. Anyone who is dying is offered the XP if they are spared."""
    living = [who for who in heroes if not who.dead]
    for who in living:
        if who.survival_checks:
            stage.ask.warn(f"{who.name} still owes a survival check.")
    if not living:
        return
    xp = _award(stage, [who for who in living if not who.dying], usual_xp=1)
    for who in living:
        if who.dying:
            stage.edit(who, xp_if_spared=xp)


def _award(stage: TinyStage, heroes: Sequence[Fighter], usual_xp: int) -> int:
    xp = stage.ask.number("xp", "XP each (2 for a tough battle)", 0, _MOST_AWARDED, usual_xp)
    loot = stage.ask.number("loot", "Loot each (1-2 good, 3-4 large)", 0, _MOST_AWARDED, 0)
    grant(stage, heroes, xp, loot)
    return xp


def grant(stage: TinyStage, heroes: Sequence[Fighter], xp: int, loot: int) -> None:
    for who in heroes:
        stage.edit(who, xp=who.sheet.xp + xp, loot=who.sheet.loot + loot)
    if heroes and (xp or loot):
        amounts = listed(f"{n} {what}" for n, what in ((xp, "XP"), (loot, "Loot")) if n)
        verb = "each gain" if len(heroes) > 1 else "gains"
        stage.chronicle(f"{listed(who.name for who in heroes)} {verb} {amounts}")


def level_up(stage: TinyStage) -> None:
    who = stage.hero("Who gains a level?")
    level, xp = who.sheet.level + 1, who.sheet.xp
    if level > TOP_LEVEL:
        raise UserError(f"Levels stop at {TOP_LEVEL}.")
    if xp < advancement.LEVEL_COST:
        stage.ask.warn(f"A level costs {advancement.LEVEL_COST} XP; {who.name} has {xp}.")
    # A gift can put a PC over the usual budget, and must not use up what this level gives.
    raises = max(0, advancement.points_left(who.sheet)) + advancement.raises_ability_at(level)
    picks = max(0, advancement.picks_left(who.sheet)) + advancement.picks_power_at(level)
    stage.edit(who, level=level, xp=max(0, xp - advancement.LEVEL_COST))
    stage.chronicle(f"{who.name} reaches level {level}: {advancement.gains_at(level)}", who)
    _choose(stage, who, raises, picks)
    stage.ask.review()


def catch_up(stage: TinyStage) -> None:
    who = stage.hero()
    if advancement.points_left(who.sheet) <= 0 and advancement.picks_left(who.sheet) <= 0:
        raise UserError(f"{who.name} has no ability raise or power pick left to choose.")
    _choose(stage, who, advancement.points_left(who.sheet), advancement.picks_left(who.sheet))


def _choose(stage: TinyStage, who: Fighter, raises: int, picks: int) -> None:
    """Ask for so many ability raises and power picks."""
    for left in range(raises, 0, -1):
        scores = {name: totals.ability(who.sheet, name) for name in ABILITY_FIELDS}
        options = [Option(name, name, f"{n:+} to {n + 1:+}") for name, n in scores.items()]
        name = stage.ask.choose(f"ability {left}", f"Raise which ability? ({left} left)", options)
        stage.edit(who, **{ABILITY_FIELDS[name]: getattr(who.sheet, ABILITY_FIELDS[name]) + 1})
        stage.fight.tell(f"{who.name}'s {name} rises to {scores[name] + 1:+}", None, who)
    for left in range(picks, 0, -1):
        powers = {power.id: power for power in stage.library.all(NamedPower)}
        uses = daily_uses(who.sheet.powers)
        options = [
            Option(each.id, each.name, _pick_text(each.letter, uses)) for each in powers.values()
        ]
        prompt = f"Gain a use of which power? ({left} left)"
        _learn(stage, who, powers[stage.ask.choose(f"power {left}", prompt, options)])


def _pick_text(letter: str, uses: str) -> str:
    known = uses.count(letter)
    return POWERS[letter].summary + (f"; {known} to {known + 1} a day" if known else "")


def learn(stage: TinyStage) -> None:
    power: NamedPower = stage.subject(Kind.SPELL, "Which power?")
    who = stage.hero(f"Who learns {power.name}?")
    if advancement.picks_left(who.sheet) <= 0:
        stage.ask.warn(f"{who.name} has no power pick left at this level.")
    _learn(stage, who, power)


def _learn(stage: TinyStage, who: Fighter, power: NamedPower) -> None:
    name, notes = ("", "") if power.built_in else (power.name, power.notes)
    known = who.sheet.powers
    stage.edit(who, powers=with_use(known, power.letter, name, notes))
    gained = next(each for each in who.sheet.powers if each not in known)
    stage.fight.tell(f"{who.name} gains a daily use of {gained.title}", None, who)


def _tally_damage(stage: TinyStage, who: Fighter, typed: str) -> None:
    stage.edit(who, wounds=read_number(typed or "0", 0, who.limit, f"{who.name}'s damage"))


def _tally_spent(stage: TinyStage, who: Fighter, typed: str) -> None:
    letters = "".join(sorted(filter(str.isalnum, typed.upper())))
    uses = daily_uses(who.sheet.powers)
    if without(letters, uses):
        raise UserError(f"{who.name}'s daily uses are {uses or 'none'}, not “{typed}”.")
    stage.edit(who, spent=letters)


def _gained(typed: str, what: str) -> int:
    return read_number(typed or "0", 0, limits.AMOUNT, what)


TALLIES = (
    Tally("Damage", "Damage taken, in all", lambda who: str(who.wounds), _tally_damage),
    Tally("Powers spent", "A letter for each use", lambda who: who.sheet.spent, _tally_spent),
    Tally("XP gained", "", lambda _: "", lambda s, who, n: grant(s, [who], _gained(n, "XP"), 0)),
    Tally(
        "Loot gained", "", lambda _: "", lambda s, who, n: grant(s, [who], 0, _gained(n, "Loot"))
    ),
)
ACTIONS = (
    Action("award", "Award XP and Loot", award, Scope.PARTY),
    Action("level-up", "Level up", level_up, Scope.CHARACTER),
    Action("catch-up", "Make the choices owed", catch_up, Scope.HIDDEN),
    Action("learn", "Teach a power", learn, Scope.ENTRY, subject=Kind.SPELL),
)
