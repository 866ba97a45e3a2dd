"""The actions that every game shares."""

from gmdesk.campaign.actions import combatants, fights, grid, time, treasure, turns

SHARED_ACTIONS = (
    *turns.ACTIONS,
    *combatants.ACTIONS,
    *fights.ACTIONS,
    *time.ACTIONS,
    *grid.ACTIONS,
    *treasure.ACTIONS,
)
