"""Making a companion of a bestiary entry, or of a creature in the fight."""

from msgspec import to_builtins
from msgspec.structs import replace

from gmdesk.core.engine.conditions import SUMMONED
from gmdesk.core.errors import UserError
from gmdesk.core.game import CampaignStage
from gmdesk.core.play.actions import Action, ActionKey, Scope
from gmdesk.core.records.base import Creature, new_id
from gmdesk.core.records.fields import checked
from gmdesk.core.records.fights import PARTY
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.public import public_text


def _as_companion(stage: CampaignStage, creature: Creature, name: str) -> Creature:
    """Ask for a name, and write a companion that is built like this creature."""
    campaign = stage.campaign
    if Kind.COMPANION not in campaign.game.catalogs:
        raise UserError(f"{campaign.game.title} has no companions.")
    own = {
        "id": new_id(),
        "name": stage.answers.name("name", f"What does the party call {name}?", name),
        "order": campaign.last_order(Kind.COMPANION) + 1,
        "origin": "own",
        "imported_as": "",
    }
    if own["name"] != name:  # what it is, in place of where it was found
        own["tags"] = [public_text(creature.name).lower()]
    companion: Creature = checked(
        to_builtins(creature) | own, campaign.game.catalogs[Kind.COMPANION].type
    )
    stage.journal_gain(f"{companion.name} joins the party")
    stage.draft.write(companion)
    return companion


def from_bestiary(stage: CampaignStage) -> None:
    monster = stage.subject(Kind.MONSTER, "Which creature joins the party?")
    _as_companion(stage, monster, monster.name)


def befriend(stage: CampaignStage) -> None:
    """Make a companion of a creature in the fight, with its wounds, square and letter."""
    fight = stage.fight
    old = stage.target(
        "Who joins the party?", [who for who in fight.turn_order if not who.is_member]
    )
    if old.is_member or old not in fight.turn_order:
        raise UserError(f"{old.name} is in the party already.")
    if old.seat.hidden:
        raise UserError(f"Reveal {old.name} first.")
    staying = tuple(effect for effect in old.effects if effect.key != SUMMONED)
    companion = _as_companion(stage, replace(old.saved(), effects=staying), old.name)
    seat = replace(old.seat, id=companion.id, side=PARTY, number=0, gone="", monster=None)
    fight.everyone.remove(old)
    fight.turn_order[fight.turn_order.index(old)] = fight.enlist(companion, seat)
    fight.form_sides()


ACTIONS = (
    Action(
        ActionKey.NEW_COMPANION,
        "Make a companion",
        from_bestiary,
        Scope.ENTRY,
        subject=Kind.MONSTER,
    ),
    Action(ActionKey.BEFRIEND, "Become a companion", befriend, Scope.COMBATANT),
)
