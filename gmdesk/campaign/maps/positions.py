"""The GM's boards, of the running fight and of a prepared encounter, and moves on them."""

from collections.abc import Mapping

from msgspec.structs import replace

from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.lineups import muster
from gmdesk.campaign.maps.board import Board, Token, health_share
from gmdesk.campaign.prep import edits
from gmdesk.core.errors import UserError
from gmdesk.core.game import CampaignStage, CampaignView
from gmdesk.core.geometry.placing import Claim, arranged
from gmdesk.core.records.fights import PARTY
from gmdesk.core.records.prep import Encounter
from gmdesk.core.records.squares import GridSize, Square, distance


def fight_board(stage: CampaignStage, measured: str = "") -> Board | None:
    """The running fight's grid. Only the `measured` token's move is worked out, as that is slow."""
    if stage.fight_record is None or stage.fight_record.grid is None:
        return None
    active, vitals = stage.active, stage.campaign.game.vitals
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
        for who in stage.fight.turn_order
        if who.seat.square is not None
    )
    return Board(stage.fight_record.grid, tokens)


def move_in_fight(campaign: Campaign, token: Token, to: Square, merge: str = "") -> None:
    """Move a token. No log line is written, and a power just used stays open to a counter."""
    state = campaign.running_fight
    if state is None:
        raise UserError("No fight is running.")
    seats = tuple(replace(s, square=to) if s.id == token.key else s for s in state.seats)
    edits.update(campaign, replace(state, seats=seats), _step_label(token, to, merge), merge)


def encounter_board(campaign: CampaignView, encounter: Encounter) -> Board | None:
    """An encounter's grid. Whoever has no square yet stands where the fight would put them."""
    if encounter.grid is None:
        return None
    cast = muster.cast_of(campaign, encounter)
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
    campaign: CampaignView, encounter: Encounter, moved: Mapping[str, Square] | None = None
) -> Encounter:
    """The encounter with a square written down for everyone on its board."""
    board = encounter_board(campaign, encounter)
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


def set_encounter_grid(campaign: Campaign, encounter: Encounter, grid: GridSize | None) -> None:
    label = f"Give {encounter.name} a {grid} grid" if grid else f"Take {encounter.name}'s grid away"
    edits.update(campaign, with_positions(campaign, replace(encounter, grid=grid)), label)


def _step_label(token: Token, to: Square, merge: str) -> str:
    return f"{'Move' if merge or distance(token.square, to) else 'Turn'} {token.name}"
