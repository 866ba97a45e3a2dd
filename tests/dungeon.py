"""A small drawn dungeon for tests.

The hall (B2 to G6) has a door to the east, into a corridor that leads to the crypt (M2 to R8).
South of the hall, behind a secret door, is a vault.
"""

from io import BytesIO

from msgspec.structs import replace
from PIL import Image

from gmdesk.campaign.maps import drafting
from gmdesk.campaign.play import positions
from gmdesk.campaign.play.actions import exploring
from gmdesk.core.pictures import Use
from gmdesk.core.records.maps import Door, Map, Pin
from gmdesk.core.records.prep import Treasure
from gmdesk.core.records.squares import EAST, Square

HALL_DOOR = Door(at=(7, 3, 7, 4))
SECRET_DOOR = Door(at=(3, 6, 4, 6), secret=True)
IN_THE_HALL, AT_THE_DOOR, IN_THE_CRYPT = Square(3, 3, EAST), Square(6, 3), Square(15, 3)


def block(left, top, across, down):
    return {(x, y) for x in range(left, left + across) for y in range(top, top + down)}


def dungeon(with_vault=True, crypt_depth=7, **fields):
    map_ = Map(name="The Barrow", width=24, height=14)
    map_ = drafting.with_room(map_, block(1, 1, 6, 5))
    map_ = drafting.with_room(map_, block(12, 1, 6, crypt_depth))
    map_ = drafting.with_corridor(map_, [(x, 3) for x in range(6, 13)])
    map_ = drafting.with_door(map_, HALL_DOOR)
    if with_vault:
        map_ = drafting.with_door(drafting.with_room(map_, block(2, 6, 3, 3)), SECRET_DOOR)
    return replace(map_, **fields)


def enter(table, map_, at=IN_THE_HALL):
    """Add a map, unless it is there already, and bring the party to it."""
    if not map_.id:
        [map_] = table.add(map_)
    positions.play(table.campaign, exploring.enter_map, map_, at)
    return map_


def board(table, measured=""):
    return positions.board_in_play(table.stage, measured)


def walk(table, name, to, **options):
    return positions.move(table.campaign, board(table).token(table[name].id), to, **options)


def swing(table, door):
    now = next(each for each in board(table).map.doors if each.at == door.at)
    positions.play(table.campaign, exploring.swing_door, now)


def painted(table, map_, unseen_colour, side=20):
    """The map with a picture, which is grey over the hall and one colour everywhere else."""
    picture = Image.new("RGB", (map_.width * side, map_.height * side), unseen_colour)
    picture.paste("#808080", (side, side, 7 * side, 6 * side))
    file = BytesIO()
    picture.save(file, "PNG")
    return replace(map_, picture=table.campaign.pictures.add(file.getvalue(), Use.MAP))


def twin_dungeons(table, has_a_picture=False):
    """Two maps that look the same from the hall while its door is shut. The second has secrets."""
    plain = dungeon(with_vault=False)
    pins = (Pin(x=2, y=2, treasure=Treasure(name="A silver key")),)
    secretive = drafting.with_door(
        dungeon(crypt_depth=11, pins=pins), replace(HALL_DOOR, locked=True)
    )
    secretive = drafting.with_marked(secretive, block(7, 3, 2, 1), is_blocked=False)
    if has_a_picture:
        return painted(table, plain, "#00ff00"), painted(table, secretive, "#ff00ff")
    return plain, replace(secretive, width=40, height=30)
