"""An entry's whole card: its title, the game's numbers, and its words."""

from gmdesk.core.blocks import Block, Markdown, Text, Title
from gmdesk.core.engine.effects import effect_text
from gmdesk.core.records.base import Creature, Entry, Hero
from gmdesk.core.rulebook.options import Rules
from gmdesk.core.rulebook.rulebook import Rulebook

ORIGINS = {"rules": "From the rules", "gmdesk": "gmdesk's own", "own": ""}


def card(game: Rulebook, entry: Entry, rules: Rules, clock: int | None = None) -> list[Block]:
    """An entry's whole card. With a clock, its conditions say how long they have left."""
    blocks: list[Block] = [title_of(entry), *game.catalogs[entry.kind].card(entry, rules)]
    if isinstance(entry, Creature) and entry.effects:
        effects = "; ".join(
            effect_text(effect, game.defense_name, clock) for effect in entry.effects
        )
        blocks.insert(1, Text(effects, lead="Now"))
    if entry.notes:
        blocks.append(Markdown(entry.notes))
    if entry.source:
        blocks.append(Text(entry.source, lead="Imported from", small=True))
    return blocks


def title_of(entry: Entry) -> Title:
    if not isinstance(entry, Hero):
        return Title(entry.name, ", ".join(entry.tags), ORIGINS[entry.origin])
    about = [entry.concept, entry.player and f"played by {entry.player}"]
    return Title(entry.name, ", ".join(filter(None, about)), standing_of(entry))


def standing_of(hero: Hero) -> str:
    return "Dead" if hero.dead else "Retired" if hero.retired else "Absent" if hero.absent else ""
