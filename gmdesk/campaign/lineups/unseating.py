"""Taking a combatant out of a fight."""

from msgspec.structs import replace

from gmdesk.core.clock import ROUND
from gmdesk.core.engine.combatant import Combatant
from gmdesk.core.game import CampaignStage


def unseat(stage: CampaignStage, who: Combatant) -> None:
    """Take a combatant out of the fight. Its turn, and its timers, go to whoever followed it."""
    fight = stage.fight
    if who is stage.active and len(fight.turn_order) > 1:
        who.gone = True
        who.update_standing()
        fight.next_turn()
    place = fight.turn_order.index(who)
    heir = fight.turn_order[place + 1].id if place + 1 < len(fight.turn_order) else ""
    del fight.turn_order[place]
    fight.turn = max(0, min(fight.turn - (place < fight.turn), len(fight.turn_order) - 1))
    fight.form_sides()
    if not who.is_member:
        fight.everyone.remove(who)
    if not (who.on_party_side or who.seat.hidden):
        stage.edit_fight(removed=(*stage.running.removed, who.record.name))
    for other in fight.everyone:
        other.set_effects(
            tuple(
                replace(each, owner=heir, ends=each.ends + (0 if heir else ROUND))
                if each.owner == who.id and each.ends is not None
                else each
                for each in other.effects
            )
        )
