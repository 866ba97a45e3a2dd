"""A lookup that has followed every change is the same as one made afresh."""

from random import Random

from msgspec.structs import replace

from gmdesk.campaign.prep import edits
from gmdesk.campaign.prep.notes import by_link
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.lookup import Lookup, by_name
from gmdesk.core.records.prep import Note


def contents(lookup):
    return {key: lookup.all(key) for key in lookup}


def test_lookups_follow_edits_and_their_undoing(tiny):
    campaign, random = tiny.campaign, Random(3)
    names = ["Ash", "ash ", "Birch", "Cedar"]

    def written(note):
        links = " ".join(f"[[{name}]]" for name in random.choices(names, k=2))
        return replace(note, name=random.choice(names), text=links)

    for _ in range(200):
        notes = campaign.all(Note)
        steps = [lambda: edits.add(campaign, written(Note()))]
        if notes:
            note = random.choice(notes)
            steps += [
                lambda note=note: edits.update(campaign, written(note)),
                lambda note=note: edits.delete(campaign, note),
            ]
        steps += [campaign.undo] * bool(campaign.undo_label)
        steps += [campaign.redo] * bool(campaign.redo_label)
        random.choice(steps)()
        for filing in (by_name, by_link):
            fresh = Lookup(filing, campaign.all(Note))
            assert contents(campaign.lookup(Kind.NOTE, filing)) == contents(fresh)


def test_the_latest_of_a_name_stays_so_when_an_earlier_one_is_edited(tiny):
    first, second = tiny.add(Note(name="Ash"), Note(name="ASH"))
    named = tiny.campaign.lookup(Kind.NOTE)
    edits.edit(tiny.campaign, first, {"text": "Changed"})
    assert named.latest("ash") == second
