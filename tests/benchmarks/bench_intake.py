"""Importing other games' monsters and folders of notes, by the command line, start-up included."""

import json
from itertools import count

from gmdesk.campaign.campaign import Campaign
from gmdesk.games import GAMES
from tests.benchmarks.figures import Figure, elapsed_ms, run_gmdesk

LINE = "{name}: AC {ac}, HD {hd}+1 ({hp}hp), Att 1 x bite ({hd}d6), MV 90', ML 9\n"
BLOCK = "{name}\nArmor Class: {ac}\nHit Dice: {hd}\nDamage: {hd}d6\nMorale: 9\n\n"
BITE = "Melee Weapon Attack: +{hd} to hit, reach 5 ft., one target. Hit: {hp} ({hd}d6) damage."
FIFTH = (
    "{name}\nHuge giant, neutral\nArmor Class {ac}\nHit Points {hp} ({hd}d12)\nSpeed 40 ft.\n"
    "STR {ac} (+4) DEX 8 (-1) CON 19 (+4) INT {hd} (-3) WIS 9 (-1) CHA 6 (-2)\nChallenge {hd}\n"
    f"Actions\nBite. {BITE}\n\n"
)


def foreign_sources(folder, size):
    beasts = [
        {"name": f"Beast {n}", "ac": 3 + n % 14, "hd": 1 + n % 9, "hp": 5 + n % 97}
        for n in range(size)
    ]

    def text(form):
        return "".join(form.format(**each) for each in beasts)

    objects = [
        each | {"cr": each["hd"], "actions": [{"name": "Bite", "desc": BITE.format(**each)}]}
        for each in beasts
    ]
    texts = {
        "old-school lines.txt": text(LINE),
        "old-school blocks.txt": text(BLOCK),
        "5e blocks.txt": text(FIFTH),
        "5e.csv": "Name,CR,AC,HP,Attack\n" + text("{name},{hd},{ac},{hp},Bite +4 ({hd}d6)\n"),
        "5e.json": json.dumps(objects),
    }
    for name, content in texts.items():
        (folder / f"{size} {name}").write_text(content)
    return {name: folder / f"{size} {name}" for name in texts}


def write_vault(folder, size):
    words = "The reeds hide more than herons, as any ferryman will tell you. " * 15
    for n in range(size):
        path = folder / "vault" / f"Region {n % 20}" / f"Note {n}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"---\ntags: [fen, n{n % 9}]\n---\n# Note\n\n{words}[[Note {n // 2}]]\n")
    return folder / "vault"


def measure(folder):
    numbers = count()

    def import_ms(source):
        path = folder / f"intake {next(numbers)}.gmdesk"
        Campaign.create(path, GAMES["tiny-quest"]).close()
        return elapsed_ms(lambda: run_gmdesk("import", path, source))

    def median_of_three(source):
        return sorted(import_ms(source) for _ in range(3))[1]

    larger = foreign_sources(folder, 100_000)
    for form, source in foreign_sources(folder, 10_000).items():
        took = median_of_three(source)
        yield Figure(f"Convert 10,000 monsters, {form}", took, at_most=2_000)
        yield Figure("100,000, against that", import_ms(larger[form]) / took, "x", at_most=11)
    yield Figure("Import 2,000 notes", median_of_three(write_vault(folder, 2_000)), at_most=3_000)
