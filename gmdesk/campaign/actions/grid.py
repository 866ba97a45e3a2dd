"""Turning the optional grid on and off, sizing it, and finding everyone a square."""

from gmdesk.core import limits
from gmdesk.core.actions import Action, Scope
from gmdesk.core.squares import Claim, Grid, arranged, read_grid
from gmdesk.core.stage import AnyStage


def place_everyone(stage: AnyStage, newcomers: int = 0) -> None:
    """Give a square to each who lacks one. The last `newcomers` to join yield a taken square."""
    state = stage.running
    if state.grid is None:
        return
    everyone = sorted(stage.fight.order, key=lambda who: who.serial)
    settled = state.joined - newcomers
    claims = [
        Claim(who.seat.square, who.on_party_side, who.seat.hidden, who.serial > settled)
        for who in everyone
    ]
    for who, square in zip(everyone, arranged(state.grid, claims), strict=True):
        stage.reseat(who, square=square)


def _lay(stage: AnyStage, grid: Grid | None, label: str) -> None:
    stage.amend(grid=grid)
    place_everyone(stage)
    stage.label = label
    stage.keep_memo()


def toggle(stage: AnyStage) -> None:
    """Positions are kept while it is off, and it comes back large enough for those in sight."""
    if stage.running.grid is not None:
        _lay(stage, None, "Put the grid away")
        return
    usual = Grid()
    seen = [seat.square for seat in stage.running.seats if seat.square and not seat.hidden]
    width = max([usual.width, *(square.x + 1 for square in seen)])
    height = max([usual.height, *(square.y + 1 for square in seen)])
    _lay(stage, Grid(width, height), "Use a grid")


def resize(stage: AnyStage) -> None:
    most, now = limits.GRID_SQUARES, stage.running.grid or Grid()
    example = f"Squares across and down, up to {most} x {most}"
    grid = read_grid(stage.ask.text("size", "How large is the grid?", example, str(now)))
    _lay(stage, grid, f"Make the grid {grid}")


ACTIONS = (
    Action("toggle-grid", "Use a grid, or put it away", toggle, Scope.HIDDEN),
    Action("grid-size", "Size the grid", resize, Scope.FIGHT),
)
