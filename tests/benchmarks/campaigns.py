"""The two campaigns that benchmarks run on: a usual one, and one far larger than real use."""

from random import Random

from msgspec.structs import replace

from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.samples import sample_records
from gmdesk.core.records.fights import FightRecord, LogLine, log_prefix
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Encounter, EncounterLine, Note
from gmdesk.core.text.random_names import random_name


def usual(path, game):
    return Campaign.create(path, game, records=sample_records(game))


def large(path, game):
    """10,000 monsters, 1,000 encounters, 5,000 linked notes, and 1,000 fights of 100 log lines."""
    random = Random(1)

    def words(count):
        return " ".join(random_name(random) for _ in range(count))

    def numbered(kind, count, make):
        return [replace(make(), id=f"{kind}{n}", order=1000 + n) for n in range(count)]

    def links():
        return " ".join(f"[[{each.name}]]" for each in random.sample(monsters, 2))

    def slots():
        return tuple(EncounterLine(monster=each.id, count=2) for each in random.sample(monsters, 3))

    built_in = game.built_in(Kind.MONSTER)
    monsters = numbered(
        "m", 10_000, lambda: replace(random.choice(built_in), name=words(2), origin="own")
    )
    fights = numbered("f", 1_000, lambda: FightRecord(name=words(3), ended=True, round=4))
    records = [
        *sample_records(game),
        *monsters,
        *numbered("e", 1_000, lambda: Encounter(name=words(3), slots=slots())),
        *numbered("n", 5_000, lambda: Note(name=words(2), text=f"{words(80)} {links()}")),
        *fights,
        *(
            LogLine(id=f"{log_prefix(fight.id)}{n:09}", text=words(6), round=n // 25 + 1)
            for fight in fights
            for n in range(100)
        ),
    ]
    return Campaign.create(path, game, records=records)
