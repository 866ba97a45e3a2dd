"""Writes docs/rulings.md from each game's rules.toml: python -m docs.scripts.write_rulings"""

from pathlib import Path

from gmdesk.core.rulebook.topics import topics
from gmdesk.games import GAMES

PAGE = Path(__file__).parents[2] / "docs" / "rulings.md"
OPENING = """\
# Rulings

Where a game's text speaks, gmdesk follows it, and a printed number beats a formula. This page holds
what gmdesk does where the text is silent or contradicts itself. None of it is the authors'. The
Rules pane shows the same rulings beside the rules themselves.

A rule that the GM breaks on purpose, such as a third power or a spell with no bottles left, gets a
warning and goes ahead.

House rules are set for each campaign. Sheets, fights and the forecast all obey them.

<!-- Written from each game's rules.toml by `python -m docs.scripts.write_rulings`. -->"""


def house_rule_table(game):
    rows = [(each.label, *each.choices.values()) for each in game.options if each.house_rule]
    lines = [("House rule", "Default", "Other choice"), ("---",) * 3, *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def page_text():
    parts = [OPENING]
    for game in GAMES.values():
        parts += [f"## {game.title}", game.credit, house_rule_table(game)]
        for topic in topics(game):
            parts += [f"### {topic.title}", topic.ruling.strip()] if topic.ruling else []
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page_text(), encoding="utf-8")
