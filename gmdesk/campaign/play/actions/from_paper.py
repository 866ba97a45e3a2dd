"""Catching the party up after a night that was played from paper."""

from gmdesk.core.game import CampaignStage
from gmdesk.core.play.actions import Action, ActionKey, Scope


def cell_key(hero_id: str, label: str) -> str:
    return f"{hero_id} {label}"


def update_from_paper(stage: CampaignStage) -> None:
    """Apply the table's cells, each of which is the answer under its `cell_key`."""
    stage.fight.tell("The party is brought up to date from paper")
    for who in stage.party:
        for column in stage.campaign.game.paper_columns:
            typed = stage.answers.given.get(cell_key(who.id, column.label))
            if typed is not None and typed.strip() != column.current(who):
                column.apply(stage, who, typed.strip())
    stage.fight.account_for_falls(rolls_are_owed=False)


ACTIONS = (Action(ActionKey.FROM_PAPER, "Update from paper", update_from_paper, Scope.HIDDEN),)
