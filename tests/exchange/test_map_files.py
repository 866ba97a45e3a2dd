import json
from base64 import b64encode

import pytest

from gmdesk.campaign.prep import edits
from gmdesk.core.errors import UserError
from gmdesk.core.geometry.areas import places_in
from gmdesk.core.pictures import Use
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.maps import Door, Map
from gmdesk.core.records.prep import Adventure, Note, Scene
from gmdesk.core.records.squares import Square
from gmdesk.core.text.markup import only_picture_in
from gmdesk.exchange import documents, export, source
from gmdesk.exchange.importer import Importer
from gmdesk.exchange.planning import planned
from gmdesk.games import GAMES
from tests.pictured import RED, add_handout, noise, opened, plain, stored_in


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


CELLAR = {
    "format": 0.3,
    "resolution": {
        "map_origin": {"x": 10, "y": 20},
        "map_size": {"x": 6, "y": 4},
        "pixels_per_grid": 20,
    },
    "line_of_sight": [points((8, 21), (13, 21), (13, 22)), points((0, 0), (5, 5))],
    "objects_line_of_sight": [points((14, 22), (14.5, 22.25))],
    "portals": [
        {"bounds": points((13, 22), (13, 23)), "closed": True},
        {"bounds": points((13, 23), (13, 24)), "closed": False},
        {"bounds": points((1, 1), (1, 2)), "closed": True},
    ],
    "image": b64encode(plain(RED)).decode(),
}
# Two rooms of 2 x 3, joined by a secret door, with stairs into the left one.
BARROW = {
    "title": "Barrow of the Eel",
    "story": "It floods.",
    "rects": [
        {"x": -3, "y": -3, "w": 2, "h": 3},
        {"x": 0, "y": -3, "w": 2, "h": 3},
        {"x": -1, "y": -2, "w": 1, "h": 1},
        {"x": -3, "y": 0, "w": 1, "h": 1},
    ],
    "doors": [
        {"x": -3, "y": 0, "dir": {"x": 0, "y": -1}, "type": 3},
        {"x": -1, "y": -2, "dir": {"x": 1, "y": 0}, "type": 6},
    ],
    "notes": [
        {"text": "An eel.", "ref": "10", "pos": {"x": 1, "y": -1.5}},
        {"text": "A well. It is dry.", "ref": "2", "pos": {"x": -2.5, "y": -2.5}},
    ],
}


@pytest.fixture
def bring_in(tmp_path):
    def bring_in(table, name, content, kind=None):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        plan = planned(table.campaign, Importer(table.campaign, GAMES, kind).read(path))
        plan.commit(table.campaign)
        return plan

    return bring_in


def exported_maps(table):
    return documents.record_list(table.campaign, table.campaign.all(Map))


@pytest.mark.parametrize("name", ["Cellar.dd2vtt", "Cellar.UVTT", "Cellar.df2vtt", "Cellar.json"])
def test_a_cropped_export_is_measured_from_its_own_corner(table, bring_in, name):
    bring_in(table, name, CELLAR)
    [map_] = table.campaign.all(Map)
    assert (map_.name, map_.width, map_.height) == ("Cellar", 6, 4)
    assert map_.walls == ((0, 1, 3, 1), (3, 1, 3, 2), (4, 2, 4.5, 2.25))
    assert map_.doors == (Door(at=(3, 2, 3, 3)), Door(at=(3, 3, 3, 4), open=True))
    assert opened(table.campaign.pictures.get(map_.picture)).size == (120, 80)


def test_a_universal_vtt_file_needs_no_picture_and_no_objects(tiny, bring_in):
    bare = {key: CELLAR[key] for key in ("resolution", "line_of_sight")} | {"lights": [{}]}
    plan = bring_in(tiny, "Bare.uvtt", bare)
    assert len(tiny.campaign.all(Map)[0].walls) == 2
    assert "lights were passed over" in plan.parsed.remarks[0]


def test_a_watabou_dungeon_is_a_map_and_an_adventure_with_pinned_scenes(table, bring_in):
    bring_in(table, "barrow.json", BARROW)
    [map_], [adventure] = table.campaign.all(Map), table.campaign.all(Adventure)
    assert map_.name == adventure.name == "Barrow of the Eel"
    rooms = {(x, y) for x in (0, 1, 3, 4) for y in range(3)}
    assert places_in(map_.floor) == rooms | {(2, 1), (0, 3)}
    assert map_.doors == (Door(at=(2, 1, 2, 2), secret=True),)
    assert map_.entrance == Square(0, 3, facing=0)
    scenes = [table.campaign.get(Scene, each) for each in adventure.scenes]
    assert [each.name for each in scenes] == ["2. A well", "10. An eel"]
    assert [(pin.place, pin.link.id) for pin in map_.pins] == [
        ((0, 0), scenes[0].id),
        ((4, 1), scenes[1].id),
    ]


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.json", BARROW), ("a.uvtt", CELLAR), ("a.png", noise(1))],
    ids=list("wup"),
)
def test_a_second_import_adds_nothing(tiny, bring_in, name, content):
    assert bring_in(tiny, name, content).added
    assert bring_in(tiny, name, content).added == []


def test_a_picture_is_a_handout_or_on_request_a_map(tiny, bring_in):
    bring_in(tiny, "The letter.webp", plain(RED, form="WEBP"))
    bring_in(tiny, "crypt_24x18.jpg", plain(RED, (400, 300), "JPEG"), Kind.MAP)
    [note], [map_] = tiny.campaign.all(Note), tiny.campaign.all(Map)
    assert (note.name, note.topic) == ("The letter", "handout")
    assert (map_.name, map_.width, map_.height) == ("crypt_24x18", 24, 18)
    assert stored_in(tiny.campaign.path) == sorted([only_picture_in(note.text), map_.picture])


def with_size(x, y):
    return CELLAR | {"resolution": {"map_size": {"x": x, "y": y}}}


REFUSED = {
    "cut.uvtt": (json.dumps(CELLAR).encode()[:300], "cut short"),
    "shapeless.uvtt": ({"resolution": {}}, "missing required field `map_size`"),
    "wide.uvtt": (with_size(201, 5), "201 x 5 squares"),
    "flat.uvtt": (with_size(6, 0), "6 x 0 squares"),
    "torn.uvtt": (CELLAR | {"image": CELLAR["image"][:120]}, "picture is damaged"),
    "maze.uvtt": (
        CELLAR | {"line_of_sight": [points(*[(11, 21), (11, 21.1)] * 25_001)]},
        "50,002 walls; a map can have 50,000",
    ),
    "vast.json": (BARROW | {"rects": [{"x": 0, "y": 0, "w": 10**9, "h": 2}]}, "1,000,000,000 x 2"),
    "empty.json": (BARROW | {"rects": []}, "not a dungeon of Watabou's"),
    "cut.png": (noise(1)[:5000], "damaged or cut short"),
    "other.bmp": (plain(RED, form="BMP"), "not a PNG, JPEG, WebP or GIF"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(tiny, bring_in, name):
    content, cause = REFUSED[name]
    before = tiny.campaign.path.read_bytes()
    with pytest.raises(UserError, match=cause):
        bring_in(tiny, name, content)
    assert tiny.campaign.path.read_bytes() == before


def test_an_export_has_the_floors_outline_as_walls_and_every_doors_flags(tiny, bring_in):
    tiny.add(
        Map(name="Cell", width=4, height=4, floor=((1, 1, 2),), doors=(Door(at=(2, 1, 2, 2)),))
    )
    [shown] = json.loads(exported_maps(tiny))
    assert sorted(shown["walls"]) == [[1, 1, 1, 2], [1, 1, 3, 1], [1, 2, 3, 2], [3, 1, 3, 2]]
    assert shown["doors"][0].items() >= {"at": [2, 1, 2, 2], "open": False, "secret": False}.items()
    assert bring_in(tiny, "maps.json", exported_maps(tiny)).added == []


def test_exported_maps_bring_their_pictures_to_another_campaign(new_table, bring_in):
    here, there = new_table("tiny-quest"), new_table("tiny-quest")
    bring_in(here, "Cellar.uvtt", CELLAR)
    bring_in(there, "maps.json", exported_maps(here))
    assert exported_maps(there) == exported_maps(here)
    assert stored_in(there.campaign.path) == [here.campaign.all(Map)[0].picture]


def test_an_export_of_all_restores_pictures_past_the_limit_on_text(
    table, new_table, bring_in, monkeypatch
):
    _, letter = add_handout(table, noise(1, 1200))
    face = table.campaign.pictures.add(plain(RED), Use.PORTRAIT)
    edits.edit(table.campaign, table.campaign.party[0], {"portrait": face})
    whole = documents.whole_document(table.campaign, own=True)
    for module in (source, export):
        monkeypatch.setattr(module, "MOST_BYTES", len(whole) // 2)
    empty = new_table(table.campaign.game.key, party=[])
    assert bring_in(empty, "all.json", whole).parsed.remarks == export.cautions(whole) == []
    assert stored_in(empty.campaign.path) == sorted([letter, face])
    assert documents.whole_document(empty.campaign, own=True) == whole


def test_a_damaged_picture_in_an_export_costs_only_that_picture(tiny, new_table, bring_in):
    (_, ruined), (_, sound) = add_handout(tiny, noise(1)), add_handout(tiny, noise(2), "Other")
    whole = json.loads(documents.whole_document(tiny.campaign))
    whole["pictures"][ruined] = whole["pictures"][ruined][:-40]
    empty = new_table("tiny-quest", party=[])
    plan = bring_in(empty, "all.json", whole)
    assert plan.parsed.remarks == ["Damaged pictures were left out: 1 of 2."]
    assert (len(empty.campaign.all(Note)), stored_in(empty.campaign.path)) == (2, [sound])
