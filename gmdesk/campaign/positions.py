"""The GM's boards, of the running fight and of a prepared encounter, and moves on them."""

from collections.abc import Mapping

from msgspec.structs import replace

from gmdesk.campaign import edits
from gmdesk.campaign.board import Board, Token, health_share
from gmdesk.campaign.campaign import Campaign
from gmdesk.core import muster
from gmdesk.core.errors import UserError
from gmdesk.core.fight_records import PARTY
from gmdesk.core.library import Library
from gmdesk.core.prep import Encounter
from gmdesk.core.squares import Claim, Grid, Square, arranged, distance
from gmdesk.core.stage import AnyStage


def fight_board(stage: AnyStage, measured: str = "") -> Board | None:
    """Only the token that is `measured` has its move worked out, which is costly."""
    if stage.state is None or stage.state.grid is None:
        return None
    active, vitals = stage.active, stage.library.game.vitals
    tokens = tuple(
        Token(
            who.id,
            who.seat.label,
            who.name,
            who.seat.square,
            who.on_party_side,
            health_share(who),
            who.standing,
            who is active,
            who.seat.hidden,
            vitals(stage.fight, who).move if who.id == measured else 0,
        )
        for who in stage.fight.order
        if who.seat.square is not None
    )
    return Board(stage.state.grid, tokens)


def move_in_fight(campaign: Campaign, token: Token, to: Square, merge: str = "") -> None:
    """It writes no log line, and leaves a power that was just used open to a counter."""
    state = campaign.running_fight
    if state is None:
        raise UserError("No fight is running.")
    seats = tuple(replace(s, square=to) if s.id == token.key else s for s in state.seats)
    edits.update(campaign, replace(state, seats=seats), _step_label(token, to, merge), merge)


def encounter_board(library: Library, encounter: Encounter) -> Board | None:
    """An encounter's grid. Whoever has no square yet stands where the fight would put them."""
    if encounter.grid is None:
        return None
    cast = muster.cast_of(library, encounter)
    claims = [Claim(each.seat.square, each.seat.side == PARTY, each.seat.hidden) for each in cast]
    tokens = (
        Token(each.key, each.seat.label, _noted(each), at, claim.friendly, hidden=claim.hidden)
        for each, claim, at in zip(cast, claims, arranged(encounter.grid, claims), strict=True)
    )
    return Board(encounter.grid, tuple(tokens))


def _noted(member: muster.Member) -> str:
    hidden = " (hidden)" if member.seat.hidden else ""
    wave = f" (wave {member.wave})" if member.wave else ""
    return member.name + hidden + wave


def with_positions(
    library: Library, encounter: Encounter, moved: Mapping[str, Square] | None = None
) -> Encounter:
    """The encounter with a square written down for everyone on its board."""
    board = encounter_board(library, encounter)
    if board is None:
        return encounter
    squares = {token.key: token.square for token in board.tokens} | dict(moved or {})
    slots = tuple(
        replace(slot, squares=tuple(squares.pop(f"{line} {n}") for n in range(slot.count)))
        for line, slot in enumerate(encounter.slots)
    )
    return replace(encounter, slots=slots, hero_squares=encounter.hero_squares | squares)


def move_in_encounter(
    campaign: Campaign, encounter: Encounter, token: Token, to: Square, merge: str = ""
) -> None:
    moved = with_positions(campaign, encounter, {token.key: to})
    edits.update(campaign, moved, _step_label(token, to, merge), merge)


def set_encounter_grid(campaign: Campaign, encounter: Encounter, grid: Grid | None) -> None:
    label = f"Give {encounter.name} a {grid} grid" if grid else f"Take {encounter.name}'s grid away"
    edits.update(campaign, with_positions(campaign, replace(encounter, grid=grid)), label)


def _step_label(token: Token, to: Square, merge: str) -> str:
    return f"{'Move' if merge or distance(token.square, to) else 'Turn'} {token.name}"
