"""What the GM does directly to a combatant: damage, conditions, hiding, sides, removal."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from gmdesk.campaign.actions import seating, turns
from gmdesk.core.actions import Action, Scope
from gmdesk.core.dice_text import read_dice
from gmdesk.core.effects import EXAMPLES, effect_text, read_effect
from gmdesk.core.engine import Combatant
from gmdesk.core.errors import UserError
from gmdesk.core.fight_records import ENEMIES, PARTY
from gmdesk.core.questions import Option
from gmdesk.core.records import Effect, Kind, new_id
from gmdesk.core.stage import AnyStage


def _amount(stage: AnyStage, typed: str, title: str) -> int:
    dice = read_dice(typed)
    if not dice.dice and dice.bonus < 0:
        raise UserError(f"{title} cannot be negative.")
    return max(0, dice.roll(stage.ask, title))


def damage(stage: AnyStage) -> None:
    who = stage.target("Who takes damage?")
    typed = stage.ask.text(
        "amount", f"Damage to {who.name}", "2, 1d6, or 7! to pass any armor that would lessen it"
    )
    stage.fight.harm(
        who, _amount(stage, typed.removesuffix("!"), "Damage"), typed.endswith("!"), ""
    )


def heal(stage: AnyStage) -> None:
    who = stage.target("Who is healed?")
    typed = stage.ask.text("amount", f"Healing for {who.name}", "2, or 1d6")
    if who.is_slain():
        stage.ask.warn(f"{who.name} is dead; this raises it.")
    stage.fight.mend(who, _amount(stage, typed, "Healing"), "")


def correct(stage: AnyStage) -> None:
    """Set the number that the health gauge shows, with none of the rules that damage sets off."""
    who = stage.target("Whose number is wrong?")
    gauge = stage.library.game.vitals(stage.fight, who).health
    shown = stage.ask.number("amount", f"{who.name}: {gauge.label}", 0, gauge.total, gauge.filled)
    stage.edit(who, wounds=shown if gauge.counts_up else gauge.total - shown)
    stage.fight.account_for_falls(rolls_are_owed=False)
    stage.fight.tell(f"{who.name} is corrected: {gauge.label} {shown}", None, who)


def add_condition(stage: AnyStage) -> None:
    who, defense = stage.target("Who gets a condition?"), stage.library.game.defense_name
    typed = stage.ask.text("condition", f"Condition on {who.name}", f"{EXAMPLES} +2 {defense}")
    effect = read_effect(typed, stage.fight.clock, stage.active.id if stage.active else "")
    stage.fight.add_effect(who, effect)
    laid = effect_text(who.effects[-1], defense, stage.fight.clock)
    stage.fight.tell(f"{who.name}: {laid}", None, who)
    stage.label = f"{effect.name} on {who.name}"


def _condition(stage: AnyStage, prompt: str) -> tuple[Combatant, Effect]:
    """Ask for someone, and for one of their conditions."""
    affected = [who for who in stage.everyone if who.effects]
    if not affected:
        raise UserError("No one has a condition.")
    who = stage.target(prompt, affected, default=affected[0])
    options = [
        Option(str(place), effect_text(effect, stage.library.game.defense_name, stage.fight.clock))
        for place, effect in enumerate(who.effects)
    ]
    if not options:
        raise UserError(f"{who.name} has no condition.")
    return who, who.effects[int(stage.ask.choose("effect", "Which?", options))]


def end_condition(stage: AnyStage) -> None:
    stage.fight.end_effect(*_condition(stage, "Whose condition ends?"))


def switch_secret(stage: AnyStage) -> None:
    """Tell the players of a secret condition, or make a secret of one."""
    who, effect = _condition(stage, "Whose condition is revealed, or kept secret?")
    switched = replace(effect, secret=not effect.secret, secret_of="")
    who.set_effects(tuple(switched if each is effect else each for each in who.effects))
    state = "a secret" if switched.secret else "no longer a secret"
    stage.fight.tell(f"{effect.name} on {who.name} is {state}", None, who)
    stage.ask.review()


def _seated(stage: AnyStage, prompt: str, among: Sequence[Combatant] | None = None) -> Combatant:
    who = stage.target(prompt, stage.fight.order if among is None else among)
    if who not in stage.fight.order:
        raise UserError(f"{who.name} is not in a fight.")
    return who


def _monster(stage: AnyStage, prompt: str) -> Combatant:
    who = _seated(stage, prompt, [who for who in stage.fight.order if not who.is_hero])
    if who.is_hero:
        raise UserError(f"That is for monsters, and {who.name} is a PC.")
    return who


def remove(stage: AnyStage) -> None:
    who = _seated(stage, "Remove whom?")
    stage.fight.tell(f"{who.name} is removed", None, who)
    seating.unseat(stage, who)
    turns.begin_when_ready(stage)


def hide(stage: AnyStage) -> None:
    who = _monster(stage, "Hide or reveal whom?")
    stage.reseat(who, hidden=not who.seat.hidden)
    if not who.seat.hidden:
        _bring_to_light(stage, who)
    news = f"{who.name} {'hides' if who.seat.hidden else 'appears'}"
    stage.fight.tell(news, who, public=news)


def _bring_to_light(stage: AnyStage, who: Combatant) -> None:
    """Name a creature that has come into sight, and reveal the conditions that it laid."""

    def revealed(effect: Effect) -> Effect:
        return replace(effect, secret=False, secret_of="") if effect.secret_of == who.id else effect

    seating.give_names(stage)
    for other in stage.everyone:
        other.set_effects(tuple(map(revealed, other.effects)))


def change_sides(stage: AnyStage) -> None:
    who = _seated(stage, "Who changes sides?")
    who.on_party_side = not who.on_party_side
    stage.reseat(who, side=PARTY if who.on_party_side else ENEMIES)
    stage.fight.form_sides()
    stage.fight.tell(
        f"{who.name} now fights {'for' if who.on_party_side else 'against'} the party", who
    )


def leave(how: str, verb: str, stage: AnyStage) -> None:
    """Doing it again brings them back."""
    for who in stage.targets(f"Who {verb}?", stage.fight.order):
        who.gone = who.seat.gone != how
        stage.reseat(who, gone=how if who.gone else "")
        who.update_standing()
        news = f"{who.name} {verb if who.gone else 'rejoins the fight'}"
        stage.fight.tell(news, who, public=news)


def rename(stage: AnyStage) -> None:
    who = _monster(stage, "Rename whom?")
    old = who.name
    name = stage.ask.name("name", f"A new name for {old}", old)
    if name != old:
        stage.edit(who, name=name)
        stage.reseat(who, number=0, numbered=False)
        seating.give_names(stage)
        stage.fight.tell(f"{old} is now {who.name}", who)


def keep(stage: AnyStage) -> None:
    who, library = _monster(stage, "Keep whom in the bestiary?"), stage.library
    entry = library.game.catalogs[Kind.MONSTER].fresh(replace(who.saved(), wounds=0, effects=()))
    if any(each.name == entry.name for each in library.records(Kind.MONSTER).values()):
        raise UserError(f"The bestiary already has {entry.name}; rename this one first.")
    stage.write(
        replace(entry, id=new_id(), origin="own", order=library.last_order(Kind.MONSTER) + 1)
    )
    stage.fight.tell(f"{entry.name} is kept in the bestiary", who)


ACTIONS = (
    Action("damage", "Damage", damage, Scope.CREATURE, "D"),
    Action("heal", "Heal", heal, Scope.CREATURE, "H"),
    Action("condition", "Add a condition", add_condition, Scope.CREATURE, "C"),
    Action("end-condition", "End a condition", end_condition, Scope.CREATURE, "Shift+C"),
    Action(
        "secret", "Reveal a condition, or keep it secret", switch_secret, Scope.CREATURE, "Shift+U"
    ),
    Action("correct", "Correct a number", correct, Scope.CREATURE, "="),
    Action("hide", "Hide or reveal", hide, Scope.COMBATANT, "U"),
    Action("sides", "Change sides", change_sides, Scope.COMBATANT, "Shift+S"),
    Action(
        "surrender", "Surrender", partial(leave, "surrendered", "surrenders"), Scope.COMBATANT, "S"
    ),
    Action("flee", "Flee", partial(leave, "fled", "flees"), Scope.COMBATANT, "Shift+F"),
    Action("rename", "Rename", rename, Scope.COMBATANT, "Shift+N"),
    Action("keep", "Keep in the bestiary", keep, Scope.COMBATANT),
    Action("remove", "Remove", remove, Scope.COMBATANT, "X"),
)
