"""What the GM does directly to a combatant: damage, healing, hiding, sides, removal."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from gmdesk.campaign.lineups.unseating import unseat
from gmdesk.campaign.play.actions import seating, turns
from gmdesk.core.engine.combatant import Combatant
from gmdesk.core.engine.dice_text import read_dice
from gmdesk.core.errors import UserError
from gmdesk.core.game import CampaignStage
from gmdesk.core.play.actions import Action, ActionKey, Scope
from gmdesk.core.records.base import new_id
from gmdesk.core.records.fights import ENEMIES, PARTY
from gmdesk.core.records.kinds import Kind
from gmdesk.core.text.wording import listed


def _amount(stage: CampaignStage, typed: str, title: str) -> int:
    dice = read_dice(typed)
    if not dice.dice and dice.bonus < 0:
        raise UserError(f"{title} cannot be negative.")
    return max(0, dice.roll(stage.answers, title))


def _usual_amounts(targets: Sequence[Combatant]) -> range:
    """The amounts to click: a line of them for the frail, and more for the sturdy."""
    return range(1, 11 if max(who.limit for who in targets) <= 10 else 31)


def damage(stage: CampaignStage) -> None:
    """Deal the same damage to one or several. It counts as the doing of whoever has the turn."""
    targets, terms = stage.one_or_several("Who takes damage?"), stage.fight.terms
    example = f"2, 1d6, or 7! to ignore {terms.defense}" if terms.has_armor else "2, or 1d6"
    is_piercing = terms.has_armor and stage.answers.toggle(
        "piercing", f"Ignore {terms.defense}", ""
    )
    prompt = f"Damage to {listed(who.name for who in targets)}"
    typed = stage.answers.text("amount", prompt, example, numbers=_usual_amounts(targets))
    amount = _amount(stage, typed.removesuffix("!"), "Damage")
    for who in targets:
        stage.fight.harm(who, amount, piercing=is_piercing or typed.endswith("!"), by=stage.active)


def heal(stage: CampaignStage) -> None:
    targets = stage.one_or_several("Who is healed?")
    prompt = f"Healing for {listed(who.name for who in targets)}"
    typed = stage.answers.text("amount", prompt, "2, or 1d6", numbers=_usual_amounts(targets))
    amount = _amount(stage, typed, "Healing")
    for who in targets:
        if who.is_slain():
            stage.answers.warn(f"{who.name} is dead; this raises it.")
        who.dead = who.dead and who.is_hero
        stage.fight.mend(who, amount, "")


def correct(stage: CampaignStage) -> None:
    """Set the number that the health gauge shows, with none of the rules that damage sets off."""
    who = stage.target("Whose health is wrong?")
    gauge = stage.campaign.game.vitals(stage.fight, who).health
    shown = stage.answers.number(
        "amount", f"{who.name}: {gauge.label}", 0, gauge.total, gauge.filled
    )
    stage.edit(who, wounds=shown if gauge.counts_up else gauge.total - shown)
    stage.fight.account_for_falls(rolls_are_owed=False)
    stage.fight.tell(f"{who.name} is corrected: {gauge.label} {shown}", None, who)


def _seated(
    stage: CampaignStage, prompt: str, among: Sequence[Combatant] | None = None
) -> Combatant:
    who = stage.target(prompt, stage.fight.turn_order if among is None else among)
    if who not in stage.fight.turn_order:
        raise UserError(f"{who.name} is not in a fight.")
    return who


def _monster(stage: CampaignStage, prompt: str) -> Combatant:
    who = _seated(stage, prompt, [who for who in stage.fight.turn_order if not who.is_member])
    if who.is_member:
        raise UserError(f"That is for monsters, and {who.name} is in the party.")
    return who


def remove(stage: CampaignStage) -> None:
    who = _seated(stage, "Remove whom?")
    stage.fight.tell(f"{who.name} is removed", None, who)
    unseat(stage, who)
    turns.begin_when_ready(stage)


def hide(stage: CampaignStage) -> None:
    who = _monster(stage, "Hide or reveal whom?")
    if who.seat.hidden:
        seating.bring_to_light(stage, [who])
    else:
        stage.edit_seat(who, hidden=True)
    news = f"{who.name} {'hides' if who.seat.hidden else 'appears'}"
    stage.fight.tell(news, who, public=news)


def change_sides(stage: CampaignStage) -> None:
    who = _seated(stage, "Who changes sides?")
    who.on_party_side = not who.on_party_side
    stage.edit_seat(who, side=PARTY if who.on_party_side else ENEMIES)
    stage.fight.form_sides()
    stage.fight.tell(
        f"{who.name} now fights {'for' if who.on_party_side else 'against'} the party", who
    )


def leave(how: str, verb: str, stage: CampaignStage) -> None:
    """Have combatants flee or surrender, or if they already have, bring them back."""
    for who in stage.targets(f"Who {verb}?", stage.fight.turn_order):
        who.gone = who.seat.gone != how
        stage.edit_seat(who, gone=how if who.gone else "")
        who.update_standing()
        news = f"{who.name} {verb if who.gone else 'rejoins the fight'}"
        stage.fight.tell(news, who, public=news)


def rename(stage: CampaignStage) -> None:
    who = _monster(stage, "Rename whom?")
    old = who.name
    name = stage.answers.name("name", f"A new name for {old}", old)
    if name != old:
        stage.edit(who, name=name)
        stage.edit_seat(who, number=0, numbered=False)
        seating.give_names(stage)
        stage.fight.tell(f"{old} is now {who.name}", who)


def keep(stage: CampaignStage) -> None:
    who, campaign = _monster(stage, "Keep whom in the bestiary?"), stage.campaign
    entry = campaign.game.catalogs[Kind.MONSTER].fresh(replace(who.saved(), wounds=0, effects=()))
    if any(each.name == entry.name for each in campaign.records(Kind.MONSTER).values()):
        raise UserError(f"The bestiary already has {entry.name}; rename this one first.")
    stage.draft.write(
        replace(entry, id=new_id(), origin="own", order=campaign.last_order(Kind.MONSTER) + 1)
    )
    stage.fight.tell(f"{entry.name} is kept in the bestiary", who)


ACTIONS = (
    Action(ActionKey.DAMAGE, "Damage", damage, Scope.CREATURE, "D"),
    Action(ActionKey.HEAL, "Heal", heal, Scope.CREATURE, "H"),
    Action(
        ActionKey.CORRECT, "Correct health, with no rules applied", correct, Scope.CREATURE, "="
    ),
    Action(ActionKey.HIDE, "Hide or reveal", hide, Scope.COMBATANT, "U"),
    Action(ActionKey.SIDES, "Change sides", change_sides, Scope.COMBATANT, "Shift+S"),
    Action(
        ActionKey.SURRENDER,
        "Surrender",
        partial(leave, "surrendered", "surrenders"),
        Scope.COMBATANT,
        "S",
    ),
    Action(ActionKey.FLEE, "Flee", partial(leave, "fled", "flees"), Scope.COMBATANT, "Shift+F"),
    Action(ActionKey.RENAME, "Rename", rename, Scope.COMBATANT, "Shift+N"),
    Action(ActionKey.KEEP, "Keep in the bestiary", keep, Scope.COMBATANT),
    Action(ActionKey.REMOVE, "Remove", remove, Scope.COMBATANT, "X"),
)
