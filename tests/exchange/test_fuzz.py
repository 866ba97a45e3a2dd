"""Whatever the input, an import ends soon, with entries or with a sentence."""

import json
import os
from contextlib import suppress
from random import Random

from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.samples import sample_records
from gmdesk.core.errors import UserError
from gmdesk.core.play.stage import Stage
from gmdesk.core.records.kinds import Kind
from gmdesk.exchange import export
from gmdesk.exchange.documents import record_list, whole_document
from gmdesk.exchange.importer import Importer
from gmdesk.exchange.memory_campaign import MemoryCampaign
from gmdesk.exchange.parsed import SHEET_KINDS
from gmdesk.exchange.planning import planned
from gmdesk.games import GAMES
from tests.exchange.entries import DATA
from tests.exchange.foreign_texts import ADVENTURE, GHASTS, GIANTS, HAZARDS
from tests.exchange.test_conversions import MICROLITE, OOZE_KNIGHT, TRAPS
from tests.table import Table

ROUNDS = int(os.environ.get("GMDESK_FUZZ_ROUNDS", "60"))
SPLINTERS = [
    *",;:\t\n\r\"'()[]{}|-+*/. \x00\u0130\u00b2\u0663\ufb01\ud800",
    *("9" * 30, "0", "999", "-1", "0d0", "99d999-999", "HD ", "AC ", "DC ", "x2", " plus ", "none"),
    *("\n# ", "\n> ", "**", "<td>", "<![", "&a ", "*a", "```", "[[", "1/0", "CR "),
]
ODD_VALUES = [None, True, -1, 0, 2**70, 1e300, "", "x" * 300, [], [[]], {}, {"A": -1}, [{"a": 1}]]


def samples(game):
    so_far = MemoryCampaign(game, sample_records(game))
    some = {kind: export.records_of(so_far, kind)[-3:] for kind in SHEET_KINDS}
    return [
        (DATA / "messy" / "forum-post.txt").read_text(encoding="utf-8"),
        MICROLITE,
        *GIANTS.values(),
        *GHASTS.values(),
        *HAZARDS.values(),
        ADVENTURE,
        *(path.read_text(encoding="utf-8") for path in sorted(DATA.glob("foreign/*.[tmc]*"))),
        "\n".join(TRAPS),
        "\n".join(export.stat_line(so_far, each) for kind in some for each in some[kind]),
        *(export.csv_bytes(export.table(so_far, kind, some[kind])).decode() for kind in some),
    ]


def survives(campaign, text):
    """Whatever comes in can be saved, shown as a stat line, played with, and undone."""
    with suppress(UserError):
        plan = planned(campaign, Importer(campaign, GAMES).read(text))
        plan.commit(campaign)
        for record in plan.added:
            assert campaign.records(record.kind)[record.id] == record
            if record.kind in SHEET_KINDS:
                export.stat_line(campaign, record)
        Stage(campaign)
        campaign.undo()
        return len(plan.added)
    return 0


def test_mangled_text(empty):
    random, texts, added = Random(1), samples(empty.game), 0
    for _ in range(ROUNDS):
        text = random.choice(texts)
        for _ in range(random.randint(1, 12)):
            place = random.randrange(len(text))
            text = text[:place] + random.choice(SPLINTERS) + text[place + random.randint(0, 3) :]
        added += survives(empty, text)
    assert added


def places(value):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from places(value[key])


def test_mangled_json(empty, tmp_path):
    game, random, added = empty.game, Random(2), 0
    with Campaign.create(tmp_path / "from.gmdesk", game, records=sample_records(game)) as full:
        Table(full).fight(full.example_lineup)
        monsters = record_list(full, export.records_of(full, Kind.MONSTER)[-4:])
        texts = [whole_document(full, own=True), monsters, json.dumps([OOZE_KNIGHT])]
        texts += [path.read_bytes() for path in sorted(DATA.glob("foreign/*.json"))]
    for _ in range(ROUNDS // 2):
        data = json.loads(random.choice(texts))
        for holder, key in random.sample(list(places(data)), 3):
            holder[key] = random.choice(ODD_VALUES)
        added += survives(empty, json.dumps(data))
    assert added
