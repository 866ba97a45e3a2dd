"""The pages of a map: the GM's with its key, the players', either in tiles, and paper tokens."""

from collections.abc import Iterable, Iterator
from itertools import islice

from gmdesk.campaign.lineups.muster import Recruit, cast_of
from gmdesk.campaign.lineups.summons import likely_summons
from gmdesk.campaign.maps.board import Board, Fog, Token
from gmdesk.campaign.maps.key import key_of
from gmdesk.campaign.maps.known import known_part
from gmdesk.campaign.maps.setting_out import encounter_board
from gmdesk.campaign.prep.plans import target
from gmdesk.core.blocks import Heading, Table, Text, Title
from gmdesk.core.game import CampaignView
from gmdesk.core.geometry.areas import Bounds, area_in, bounds_of, mask_of, places_in
from gmdesk.core.geometry.rooms import open_to_all
from gmdesk.core.play.whereabouts import exploration_of, with_doors
from gmdesk.core.records.base import Entry, Record
from gmdesk.core.records.fights import PARTY
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.maps import Map
from gmdesk.core.records.prep import Encounter, Link
from gmdesk.core.records.public import public_text
from gmdesk.core.records.squares import Square, square_name
from gmdesk.core.rulebook.portraits import portrait_of
from gmdesk.printing.backdrop import Backdrop
from gmdesk.printing.parts import ENTRANCE_MARK, MapFigure, PaperTokens, Piece, Section, Tile

TILE_SQUARES = 7, 9  # across and down, so that a tile fits both A4 and Letter
_MOST_SUMMONED = 24  # tokens for one encounter
_TILING = (
    "Print them at actual size (100%). Trim each one's top and left edges to the map, "
    "and lay it on the dashed lines of the pages before it."
)


def _pages(campaign: CampaignView, map_: Map, players: bool, tiles: bool) -> list[Section]:
    board = _players_board(campaign, map_) if players else Board(map_, pins=key_of(campaign, map_))
    name = public_text(map_.name) if players else map_.name
    backdrop, shown = _backdrop(campaign, board), _part_to_show(board)
    tallest, entrance = (640, None) if players else (520, map_.entrance)
    figure = MapFigure(board, shown, backdrop, tallest, entrance)
    pieces: list[Piece] = [Title(name, badge="Map"), figure]
    if not players:
        pieces += [*_legend(map_), *_key(board)]
    if tiles:
        pieces.append(Text(_TILING, "The next pages have one inch to a square"))
    first = Section(name, pieces, "Maps", house_rules=False)
    return [first, *(_tiles(name, figure) if tiles else [])]


def pages_of_maps(
    campaign: CampaignView, maps: Iterable[Map], players: bool = False, tiles: bool = False
) -> list[Section]:
    return [page for map_ in maps for page in _pages(campaign, map_, players, tiles)]


def maps_with(campaign: CampaignView, records: Iterable[Record]) -> list[Map]:
    """The maps that are among these records, or that one is pinned to or is fought on."""
    links = set()
    for record in records:
        if not isinstance(record, Entry):  # the same trap may be on any map
            links.add(Link(record.kind, record.id))
        if isinstance(record, Encounter):
            links.add(Link(Kind.MAP, record.map))
    return [
        map_
        for map_ in campaign.all(Map)
        if links & {Link(Kind.MAP, map_.id), *(pin.link for pin in map_.pins)}
    ]


def pinned_to(campaign: CampaignView, maps: Iterable[Map]) -> list[Record]:
    """The records that these maps' keys name."""
    links = dict.fromkeys(pin.link for map_ in maps for pin in map_.pins)
    return [record for link in links if (record := target(campaign, link))]


def encounter_figure(campaign: CampaignView, encounter: Encounter) -> MapFigure | None:
    """An encounter's grid, or the part of its map around those who stand on it."""
    board = encounter_board(campaign, encounter)
    if board is None:
        return None
    shown: Bounds = 0, 0, board.map.width, board.map.height
    if board.map.id and board.tokens:
        squares = tuple((each.square.x, each.square.y, each.square.size) for each in board.tokens)
        shown = _widened(bounds_of(squares), 4, board.map)
    return MapFigure(board, shown, _backdrop(campaign, board), tallest=330)


def token_pages(campaign: CampaignView, encounter: Encounter) -> Section:
    """A round token and a fold-up one for everyone in an encounter, and those they may summon."""
    cast = cast_of(campaign, encounter)
    tokens = tuple(
        Token(
            each.key,
            each.seat.label,
            public_text(each.name),
            each.seat.square or Square(0, 0),
            friendly=each.seat.side == PARTY,
            portrait=portrait_of(each.creature, campaign.pictures),
        )
        for each in cast
    )
    tokens += tuple(islice(_summoned_tokens(campaign, cast), _MOST_SUMMONED))
    name = public_text(encounter.name)
    pieces: list[Piece] = [
        Title(name, badge="Tokens"),
        Heading("Round"),
        PaperTokens(tokens, folded=False),
        Heading("Fold-up"),
        PaperTokens(tokens, folded=True),
    ]
    return Section(name, pieces, "Tokens", scales=(1, 1), house_rules=False)


def _summoned_tokens(campaign: CampaignView, cast: list[Recruit]) -> Iterator[Token]:
    """They have no letters, which a fight gives out only as they come."""
    for summoner in cast:
        for monster in likely_summons(campaign, summoner.creature):
            name, portrait = public_text(monster.name), portrait_of(monster, campaign.pictures)
            yield Token("", "", name, Square(0, 0), summoner.seat.side == PARTY, portrait=portrait)


def _players_board(campaign: CampaignView, map_: Map) -> Board:
    """What has been explored, or of a map not yet played, all that no secret door hides."""
    done = exploration_of(campaign, map_.id)
    played = with_doors(map_, done.doors_seen)
    seen = area_in(mask_of(done.seen, map_.grid), map_.width) or open_to_all(played)
    return Board(known_part(played, seen), fog=Fog(seen, seen))


def _backdrop(campaign: CampaignView, board: Board) -> Backdrop | None:
    content = campaign.pictures.get(board.map.picture) if board.map.picture else None
    seen = board.fog.seen if board.fog else None
    return Backdrop(content, board.map.picture_place, seen) if content else None


def _part_to_show(board: Board) -> Bounds:
    """The floor with a square of rock around it, and every pin."""
    map_ = board.map
    if not map_.floor:
        return 0, 0, map_.width, map_.height
    pinned = tuple((*each.pin.place, 1) for each in board.pins)
    return bounds_of(map_.floor + pinned)


def _widened(bounds: Bounds, by: int, map_: Map) -> Bounds:
    left, top = max(0, bounds[0] - by), max(0, bounds[1] - by)
    right = min(map_.width, bounds[0] + bounds[2] + by)
    return left, top, right - left, min(map_.height, bounds[1] + bounds[3] + by) - top


def _legend(map_: Map) -> list[Piece]:
    """What the marks on this map mean."""
    meanings = {
        f"{ENTRANCE_MARK} is where the party comes in.": map_.entrance is not None,
        "A door with a dot is locked.": any(door.locked for door in map_.doors),
        "S is a secret door.": any(door.secret for door in map_.doors),
        "A row of dots is a window or bars.": any(door.see_through for door in map_.doors),
        "A square with stones takes 2 squares of a move.": map_.difficult,
        "A crossed square is blocked.": map_.blocked,
    }
    text = " ".join(meaning for meaning, is_drawn in meanings.items() if is_drawn)
    return [Text(text, small=True)] if text else []


def _key(board: Board) -> list[Piece]:
    rows = tuple(
        (str(each.number), square_name(each.pin.place), each.name, each.what.capitalize())
        for each in board.pins
    )
    return [Table(("Key", "Square", "What is there", ""), rows, (1, 1.4, 10, 2))] if rows else []


def _tiles(name: str, whole: MapFigure) -> list[Section]:
    """A page for each tile that has any floor on it."""
    (left, top, width, height), (across, down) = whole.squares, TILE_SQUARES
    floor = places_in(whole.board.map.floor)
    used = {((x - left) // across, (y - top) // down) for x, y in floor}
    sections = []
    for row, y in enumerate(range(top, top + height, down)):
        for column, x in enumerate(range(left, left + width, across)):
            if not floor or (column, row) in used:
                squares = x, y, min(across, left + width - x), min(down, top + height - y)
                last = x + squares[2] - 1, y + squares[3] - 1
                title = f"{name}, {square_name((x, y))} to {square_name(last)}"
                tile = Tile(whole.board, squares, whole.backdrop)
                sections.append(Section(title, [tile], "Maps", scales=(1, 1), house_rules=False))
    return sections
