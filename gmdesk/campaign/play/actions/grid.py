"""Turning the optional grid on and off, sizing it, and finding everyone a square."""

from gmdesk.core import limits
from gmdesk.core.game import CampaignStage
from gmdesk.core.geometry.placing import Claim, arranged
from gmdesk.core.play.actions import Action, ActionKey, Scope
from gmdesk.core.records.squares import GridSize, read_grid


def place_everyone(stage: CampaignStage, newcomers: int = 0) -> None:
    """Give a square to each who lacks one. The last `newcomers` to join yield a taken square."""
    state = stage.running
    if state.grid is None:
        return
    everyone = sorted(stage.fight.turn_order, key=lambda who: who.serial)
    settled = state.joined - newcomers
    claims = [
        Claim(who.seat.square, who.on_party_side, who.seat.hidden, who.serial > settled)
        for who in everyone
    ]
    for who, square in zip(everyone, arranged(state.grid, claims), strict=True):
        stage.edit_seat(who, square=square)


def _lay(stage: CampaignStage, grid: GridSize | None, label: str) -> None:
    stage.edit_fight(grid=grid)
    place_everyone(stage)
    stage.label = label
    stage.keep_memo()


def toggle(stage: CampaignStage) -> None:
    """Turn the grid on or off. Positions are kept, and it comes back large enough for them."""
    if stage.running.grid is not None:
        _lay(stage, None, "Put the grid away")
        return
    usual = GridSize()
    seen = [seat.square for seat in stage.running.seats if seat.square and not seat.hidden]
    width = max([usual.width, *(square.x + 1 for square in seen)])
    height = max([usual.height, *(square.y + 1 for square in seen)])
    _lay(stage, GridSize(width, height), "Use a grid")


def resize(stage: CampaignStage) -> None:
    most, now = limits.GRID_SQUARES, stage.running.grid or GridSize()
    example = f"Squares across and down, up to {most} x {most}"
    grid = read_grid(stage.answers.text("size", "How large is the grid?", example, str(now)))
    _lay(stage, grid, f"Make the grid {grid}")


ACTIONS = (
    Action(ActionKey.TOGGLE_GRID, "Use a grid, or put it away", toggle, Scope.HIDDEN),
    Action(ActionKey.GRID_SIZE, "Size the grid", resize, Scope.FIGHT),
)
