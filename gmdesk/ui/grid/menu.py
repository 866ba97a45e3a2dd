"""What can be done to the things on a map in play: its doors, its pins, its tokens and its fog."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from gmdesk.campaign.maps.board import Board, KeyedPin
from gmdesk.campaign.play import positions
from gmdesk.campaign.play.actions import exploring
from gmdesk.campaign.prep.pinning import encounters_at
from gmdesk.campaign.prep.plans import treasure_answers
from gmdesk.core.geometry.areas import whole_area
from gmdesk.core.geometry.rooms import room_at
from gmdesk.core.play.actions import ActionKey
from gmdesk.core.play.whereabouts import PIN
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.maps import Door
from gmdesk.core.records.squares import Square, square_name
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.base.names import CommandKey

Items = Iterator[tuple[str, Callable[[], object]]]


def swing(desk: Desk, door: Door) -> None:
    positions.play(desk.campaign, exploring.swing_door, door)
    if not door.open and (door.locked or door.secret):
        was = "secret" if door.secret else "locked"
        desk.say(f"That door was {was}. {desk.commands.hint(CommandKey.UNDO)} shuts it again.")


def door_items(desk: Desk, door: Door) -> Items:
    def setting(label: str, **fields: bool) -> tuple[str, Callable[[], object]]:
        changed = replace(door, **fields)
        return label, partial(positions.play, desk.campaign, exploring.set_door, changed, label)

    yield "Shut the door" if door.open else "Open the door", partial(swing, desk, door)
    if door.locked:
        yield setting("Unlock the door", locked=False)
    else:
        yield setting("Lock the door", locked=True, open=False)
    if door.secret:
        yield setting("Let the players find the door", secret=False)


def pin_items(desk: Desk, board: Board, keyed: KeyedPin) -> Items:
    link, treasure, name = keyed.pin.link, keyed.pin.treasure, keyed.name
    where = {Kind.MAP.value: board.map.id, PIN: square_name(keyed.pin.place)}
    if treasure is not None:
        answers = where | treasure_answers(desk.campaign, treasure)
        yield f"Hand out {name}", partial(desk.perform, ActionKey.HAND_OUT, answers)
    if link is None:
        return
    for encounter in encounters_at(desk.campaign, keyed.pin):
        answers = {link.kind.value: link.id, Kind.ENCOUNTER.value: encounter.id}
        yield f"Start {encounter.name}", partial(desk.perform, ActionKey.START, answers)
    if link.kind is Kind.TRAP:
        answers = where | {link.kind.value: link.id}
        yield f"Spring {name}", partial(desk.perform, ActionKey.SPRING, answers)
        label = f"{'Set' if keyed.is_spent else 'Disarm'} {name}"
        deed = partial(positions.play, desk.campaign, exploring.toggle_trap, keyed.pin.place, label)
        yield label, deed
    yield f"Read {name}", partial(desk.show, link.kind, link.id)


def fog_items(desk: Desk, board: Board, square: Square | None) -> Items:
    play = partial(positions.play, desk.campaign)
    if square is not None:
        room = partial(room_at, board.map, square.place)
        yield "Reveal this room", lambda: play(exploring.reveal, room())
        yield "Hide this room", lambda: play(exploring.conceal, room())
        yield "Centre the display here", partial(play, exploring.point_display_at, square)
    yield "Reveal the whole map", partial(play, exploring.reveal, whole_area(board.grid))
    yield "Hide the whole map", partial(play, exploring.conceal, whole_area(board.grid))
