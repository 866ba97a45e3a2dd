from random import Random

import pytest

from gmdesk.campaign.campaign import Campaign
from gmdesk.core.errors import UserError
from gmdesk.core.records.base import Change
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Note
from gmdesk.games import GAMES
from gmdesk.store.copying import EarlyCopy
from tests.faults import format_1_copy, long_note, sql


@pytest.fixture
def path(tiny):
    tiny.add(long_note())
    tiny.campaign.close()
    return tiny.campaign.path


def rewritten(change):
    return lambda path: path.write_bytes(change(path.read_bytes()))


def test_the_file_says_what_it_is(path):
    assert path.read_bytes()[68:72] == b"GMDK"
    assert sql(path, "PRAGMA user_version") == [(2,)]
    assert sql(path, "PRAGMA journal_mode") == [("delete",)]


@pytest.mark.parametrize("read_only", [False, True])
@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (rewritten(lambda _: b""), "is empty"),
        (rewritten(lambda _: b"Name,STR\n"), "not a gmdesk campaign"),
        (rewritten(lambda _: b"%PDF" * 999), "not a gmdesk campaign"),
        (lambda path: sql(path, "PRAGMA application_id = 7"), "not a gmdesk campaign"),
        (lambda path: sql(path, "PRAGMA user_version = 3"), "newer gmdesk"),
        (lambda path: sql(path, "PRAGMA user_version = 1"), "is damaged"),
        (rewritten(lambda data: data[:18] + b"\3" + data[19:]), "header is wrong"),
        (rewritten(lambda data: data.replace(b"id VARCHAR", b"id VARBHAR")), "checksum"),
        (rewritten(lambda data: data[:50]), "cut short"),
        (rewritten(lambda data: data[:8192]), "cut short"),
        (rewritten(lambda data: data[:-1]), "cut short"),
        (rewritten(lambda data: data[:12288] + bytes(4096) + data[16384:]), "is damaged"),
        (lambda path: sql(path, "DROP TABLE history"), "is damaged"),
        (lambda path: sql(path, "DELETE FROM campaign"), "is damaged"),
        (lambda path: sql(path, "UPDATE campaign SET game = 'chess'"), "fails its checksum"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause_and_left_alone(path, spoil, cause, read_only):
    good = path.read_bytes()
    spoil(path)
    before = path.read_bytes(), sorted(path.parent.iterdir())
    with pytest.raises(UserError, match=cause) as refusal:
        Campaign.open(path, GAMES, read_only)
    assert str(path) in str(refusal.value)
    assert (path.read_bytes(), sorted(path.parent.iterdir())) == before
    path.write_bytes(good)
    Campaign.open(path, GAMES).close()  # the refusal kept no lock


def test_a_missing_file_is_not_created(tmp_path):
    with pytest.raises(UserError, match="no campaign file"):
        Campaign.open(tmp_path / "gone.gmdesk", GAMES)
    assert not (tmp_path / "gone.gmdesk").exists()


def test_a_folder_is_refused(tmp_path):
    with pytest.raises(UserError, match="could not be read"):
        Campaign.open(tmp_path, GAMES)


@pytest.mark.parametrize("name", ["Who? 100% #1 & co", "Łucja 勇者", "a%20b"])
def test_any_file_name_works(tmp_path, game, name):
    path = tmp_path / f"{name}.gmdesk"
    try:
        path.touch()
    except OSError:
        pytest.skip("this platform has no such file names")
    path.unlink()
    Campaign.create(path, game).close()
    with Campaign.open(path, GAMES) as campaign:
        assert campaign.settings.name == name


def test_random_damage_opens_or_is_refused_but_is_never_a_bug(tiny):
    tiny.fight("2 Orc Grunt")
    tiny.campaign.close()
    path, random, outcomes = tiny.campaign.path, Random(1), set()
    good = path.read_bytes()
    used = [index for index, byte in enumerate(good) if byte]
    for _ in range(100):
        bad = bytearray(good)
        for index in random.sample(used, 3):
            bad[index] = random.randrange(256)
        path.write_bytes(bad)
        try:
            with Campaign.open(path, GAMES, read_only=True) as campaign:
                for kind in Kind:
                    campaign.records(kind)
                outcomes.add("reported" if campaign.unreadable else "opened")
        except UserError:
            outcomes.add("refused")
        assert path.read_bytes() == bad
    assert {"reported", "refused"} <= outcomes


def test_a_campaign_of_an_unknown_game_is_refused_and_not_upgraded(path, tmp_path):
    for each in (path, format_1_copy(tmp_path)):
        before = each.read_bytes()
        with pytest.raises(UserError, match="lacks: “tiny-quest”"):
            Campaign.open(each, {})
        assert each.read_bytes() == before


def test_a_copy_that_was_begun_on_a_thread_opens_saves_and_frees_its_lock(path):
    with Campaign.from_copy(path, EarlyCopy(path).result(), GAMES) as campaign:
        with pytest.raises(UserError, match="open in another gmdesk"):
            EarlyCopy(path).result()
        campaign.commit("Add", [Change(None, Note(id="early", name="Early"))])
    with Campaign.open(path, GAMES) as campaign:
        assert campaign.records(Kind.NOTE)["early"].name == "Early"
