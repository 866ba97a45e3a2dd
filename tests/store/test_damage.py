"""No damage is silent, and what can be brought back is. GMDESK_FLIPS=1000 gives the long run."""

import os
from collections import Counter
from random import Random

import pytest

from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.prep import edits
from gmdesk.campaign.safety.backups import all_damage
from gmdesk.campaign.safety.mending import mend
from gmdesk.campaign.samples import sample_records
from gmdesk.cli import main
from gmdesk.core.errors import UserError
from gmdesk.core.records.prep import Note
from gmdesk.games import GAMES
from gmdesk.store.backups import backups_for_lost
from gmdesk.store.header import LostFileError
from tests.faults import back_up, everything, long_note, saved_in, sql
from tests.table import Table

FLIPS = int(os.environ.get("GMDESK_FLIPS", "40"))


def whole_story(campaign):
    """The campaign at every step of its history."""
    states = []
    while campaign.redo_label:
        campaign.redo()
    while campaign.undo_label:
        states.append(everything(campaign))
        campaign.undo()
    return [*states, everything(campaign)]


def test_no_flipped_bit_changes_anything_in_silence(tmp_path):
    game, path = GAMES["tiny-quest"], tmp_path / "sample.gmdesk"
    with Campaign.create(path, game, records=sample_records(game)) as campaign:
        table = Table(campaign)
        table.fight("3 Orc Grunt")
        backup = back_up(campaign)
        table.next_turn(3)
        campaign.undo()
        good, now, story = path.read_bytes(), everything(campaign), whole_story(campaign)
    random, outcomes = Random(14), Counter()
    head = good.index(campaign.file.identity.encode())
    # Most of the file is records, so the small parts get turns of their own.
    used = [index for index, byte in enumerate(good) if byte]
    regions = [range(len(good)), used, used, range(100), range(head - 20, head + 48)]
    regions += [[index for index in used if index < 4096]]
    for flip in range(FLIPS):
        bad = bytearray(good)
        bad[random.choice(regions[flip % len(regions)])] ^= 1 << random.randrange(8)
        path.write_bytes(bad)
        try:
            campaign = Campaign.open(path, GAMES)
        except LostFileError:
            assert backups_for_lost(path) == [backup]
            outcomes["refused, with its backup"] += 1
            continue
        with campaign:
            if not all_damage(campaign):
                assert everything(campaign) == now
                assert whole_story(campaign) == story
                outcomes["unchanged"] += 1
            elif campaign.unreadable:
                mend(campaign)
                assert saved_in(path) == now
                outcomes["named and mended"] += 1
            else:
                assert everything(campaign)[0] == now[0]
                outcomes["a step named"] += 1
    assert {"refused, with its backup", "unchanged", "named and mended"} <= outcomes.keys()
    print(f"{FLIPS} flips: {dict(outcomes)}")


@pytest.mark.parametrize(
    ("harm", "named"),
    [
        ("UPDATE record SET body = replace(body, 'Later', 'Lamer')", "“Rumours” could not be read"),
        ("UPDATE record SET name = 'Rumourr'", "“Rumourr” could not be read"),
        ("UPDATE record SET id = 'other'", "“Rumours” could not be read"),
        ("UPDATE record SET kind = 'nose'", "“Rumours” could not be read"),
        ("DELETE FROM record", "A record has vanished"),
    ],
)
def test_a_backup_and_the_history_since_give_the_record_back_exactly(
    tiny, monkeypatch, harm, named
):
    [note] = tiny.add(long_note())
    back_up(tiny.campaign)
    monkeypatch.setattr("gmdesk.core.limits.UNDO_STEPS", 2)  # the history no longer has it whole
    for word in ("Later", "Later still"):
        edits.edit(tiny.campaign, note, {"text": note.text + word})
    tiny.campaign.undo()
    expected = everything(tiny.campaign)
    sql(tiny.campaign.path, f"{harm} WHERE name = 'Rumours'")
    tiny.restart()
    [report] = all_damage(tiny.campaign)
    assert named in report
    assert not tiny.campaign.all(Note)
    with pytest.raises(UserError, match="Rumours has been damaged"):
        tiny.campaign.undo()
    mend(tiny.campaign)
    assert everything(tiny.campaign) == expected
    tiny.restart()
    assert not all_damage(tiny.campaign)
    tiny.campaign.undo()
    assert tiny.campaign.all(Note) == [note]


def test_a_record_with_no_sound_version_comes_back_as_it_reads(tmp_path, game):
    path = tmp_path / "mill.gmdesk"
    Campaign.create(path, game, records=[Note(id="n", name="Mill", text="Rats")]).close()
    sql(path, "UPDATE record SET body = replace(body, 'Rats', 'Bats')")
    with Campaign.open(path, GAMES) as campaign:
        assert mend(campaign) == ["“Mill” has no sound version, and is back damaged: check it."]
        assert [note.text for note in campaign.all(Note)] == ["Bats"]


def test_a_command_names_damage_in_records_that_it_does_not_read(tiny, capsys):
    tiny.add(Note(name="Mill"))
    sql(tiny.campaign.path, "UPDATE record SET position = 9 WHERE name = 'Mill'")
    main(["forecast", str(tiny.campaign.path), "Orc Grunt"])
    assert "“Mill” could not be read: it is damaged" in capsys.readouterr().err
