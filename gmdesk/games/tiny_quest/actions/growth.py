"""XP, Loot and levels."""

from collections.abc import Sequence

from msgspec.structs import replace

from gmdesk.core.errors import UserError
from gmdesk.core.play.actions import Action, Scope
from gmdesk.core.play.questions import Option
from gmdesk.core.records.kinds import Kind
from gmdesk.core.text.wording import listed
from gmdesk.games.tiny_quest.actions.keys import TinyAction
from gmdesk.games.tiny_quest.actions.stage import TinyStage
from gmdesk.games.tiny_quest.engine import creation, totals
from gmdesk.games.tiny_quest.engine.fighter import Fighter
from gmdesk.games.tiny_quest.records.creatures import ABILITY_FIELDS, TOP_LEVEL
from gmdesk.games.tiny_quest.records.powers import (
    NamedPower,
    daily_uses,
    power_text,
    with_use,
)

_MOST_AWARDED = 999


def award(stage: TinyStage) -> None:
    _award(stage, stage.chosen_or_party("Who earns it?", stage.heroes), usual_xp=0)


def award_for_fight(stage: TinyStage, heroes: Sequence[Fighter]) -> None:
    """XP and Loot for the survivors. Anyone who is dying is offered the XP if they are spared."""
    living = [who for who in heroes if not who.dead]
    for who in living:
        if who.survival_checks:
            stage.answers.warn(f"{who.name} has yet to roll a survival check.")
    if not living:
        return
    xp = _award(stage, [who for who in living if not who.dying], usual_xp=1)
    for who in living:
        if who.dying:
            stage.edit(who, xp_if_spared=xp)


def _award(stage: TinyStage, heroes: Sequence[Fighter], usual_xp: int) -> int:
    xp = stage.answers.number("xp", "XP each (2 for a tough battle)", 0, _MOST_AWARDED, usual_xp)
    loot = stage.answers.number("loot", "Loot each (1-2 good, 3-4 large)", 0, _MOST_AWARDED, 0)
    grant(stage, heroes, xp, loot)
    return xp


def grant(stage: TinyStage, heroes: Sequence[Fighter], xp: int, loot: int) -> None:
    for who in heroes:
        stage.edit(who, xp=who.character.xp + xp, loot=who.character.loot + loot)
    if heroes and (xp or loot):
        amounts = listed(f"{n} {what}" for n, what in ((xp, "XP"), (loot, "Loot")) if n)
        verb = "each gain" if len(heroes) > 1 else "gains"
        stage.journal_gain(f"{listed(who.name for who in heroes)} {verb} {amounts}")


def level_up(stage: TinyStage) -> None:
    who = stage.hero("Who gains a level?")
    level, xp = who.character.level + 1, who.character.xp
    if level > TOP_LEVEL:
        raise UserError(f"Levels stop at {TOP_LEVEL}.")
    if xp < creation.LEVEL_COST:
        stage.answers.warn(f"A level costs {creation.LEVEL_COST} XP; {who.name} has {xp}.")
    # A gift can put a PC over the usual budget, and must not use up what this level gives.
    raises = max(0, creation.points_left(who.character)) + creation.raises_ability_at(level)
    picks = max(0, creation.picks_left(who.character)) + creation.picks_power_at(level)
    stage.edit(who, level=level, xp=max(0, xp - creation.LEVEL_COST))
    stage.journal_gain(f"{who.name} reaches level {level}: {creation.gains_at(level)}", who)
    _choose(stage, who, raises, picks)
    stage.answers.review()


def catch_up(stage: TinyStage) -> None:
    who = stage.hero()
    if creation.points_left(who.character) <= 0 and creation.picks_left(who.character) <= 0:
        raise UserError(f"{who.name} has no ability raise or power pick left to choose.")
    _choose(stage, who, creation.points_left(who.character), creation.picks_left(who.character))


def _choose(stage: TinyStage, who: Fighter, raises: int, picks: int) -> None:
    """Ask for so many ability raises and power picks."""
    for left in range(raises, 0, -1):
        scores = {name: totals.ability(who.character, name) for name in ABILITY_FIELDS}
        options = [Option(name, name, f"{n:+} to {n + 1:+}") for name, n in scores.items()]
        name = stage.answers.choose(
            f"ability {left}", f"Raise which ability? ({left} left)", options
        )
        stage.edit(who, **{ABILITY_FIELDS[name]: getattr(who.character, ABILITY_FIELDS[name]) + 1})
        stage.fight.tell(f"{who.name}'s {name} rises to {scores[name] + 1:+}", None, who)
    for left in range(picks, 0, -1):
        powers = {power.id: power for power in stage.campaign.all(NamedPower)}
        uses = daily_uses(who.creature.powers)
        options = [Option(each.id, each.name, _pick_text(each, uses)) for each in powers.values()]
        prompt = f"Gain a use of which power? ({left} left)"
        _learn(stage, who, powers[stage.answers.choose(f"power {left}", prompt, options)])


def _pick_text(power: NamedPower, uses: str) -> str:
    known = uses.count(power.letter) if power.letter else 0
    return power_text(power) + (f"; {known} to {known + 1} a day" if known else "")


def learn(stage: TinyStage) -> None:
    power: NamedPower = stage.subject(Kind.SPELL, "Which power?")
    who = stage.hero(f"Who learns {power.name}?")
    if creation.picks_left(who.character) <= 0:
        stage.answers.warn(f"{who.name} has no power pick left at this level.")
    _learn(stage, who, power)


def _learn(stage: TinyStage, who: Fighter, power: NamedPower) -> None:
    if not power.letter:
        _learn_own(stage, who, power)
        return
    name, notes = ("", "") if power.built_in else (power.name, power.notes)
    known = who.creature.powers
    stage.edit(who, powers=with_use(known, power.letter, name, notes))
    gained = next(each for each in who.creature.powers if each not in known)
    stage.fight.tell(f"{who.name} gains a daily use of {gained.title}", None, who)


def _learn_own(stage: TinyStage, who: Fighter, power: NamedPower) -> None:
    """Gain one of the GM's own powers as specials, or one more daily use of it."""
    known = {special.name: special for special in who.character.specials}
    for special in power.specials:
        name = special.name or power.name
        uses = known[name].uses + 1 if name in known else max(special.uses, special.is_chosen)
        known[name] = replace(special, name=name, uses=int(uses))
    stage.edit(who, specials=list(known.values()), own_picks=who.character.own_picks + 1)
    stage.fight.tell(f"{who.name} gains a daily use of {power.name}", None, who)


ACTIONS = (
    Action(TinyAction.AWARD, "Award XP and Loot", award, Scope.PARTY),
    Action(TinyAction.LEVEL_UP, "Level up", level_up, Scope.CHARACTER),
    Action(TinyAction.CATCH_UP, "Choose raises and powers", catch_up, Scope.HIDDEN),
    Action(TinyAction.LEARN, "Teach a power", learn, Scope.ENTRY, subject=Kind.SPELL),
)
