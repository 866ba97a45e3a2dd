"""An entry's whole card: its title, the game's numbers, and its words."""

from gmdesk.core.blocks import Block, Markdown, PicturedTitle, Text, Title
from gmdesk.core.engine.effects import effect_text
from gmdesk.core.records.base import Creature, Entry, Foe, Hero
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.specials import HeldSpecial
from gmdesk.core.rulebook.forms import GIVES_UP, GOES_FOR
from gmdesk.core.rulebook.options import Rules
from gmdesk.core.rulebook.portraits import icon_of
from gmdesk.core.rulebook.rulebook import Rulebook
from gmdesk.core.rulebook.special_text import held_text, special_blocks

ORIGINS = {"rules": "From the rules", "gmdesk": "gmdesk's own", "own": ""}


def card(game: Rulebook, entry: Entry, rules: Rules, clock: int | None = None) -> list[Block]:
    """An entry's whole card. With a clock, its conditions say how long they have left."""
    blocks: list[Block] = [title_of(entry), *game.catalogs[entry.kind].card(entry, rules)]
    if isinstance(entry, Creature) and entry.effects:
        effects = "; ".join(effect_text(effect, game.terms, clock) for effect in entry.effects)
        blocks.insert(1, Text(effects, lead="Now"))
    told = [each.text for each in blocks if isinstance(each, Text)]  # by the game's own card
    specials = _specials_shown(game, entry, rules)
    untold = [each for each in specials if held_text(each, game.terms) not in told]
    blocks += special_blocks(untold, game.terms)
    if isinstance(entry, Foe) and (behaviour := behaviour_text(entry)):
        blocks.append(Text(behaviour, lead="Behaviour"))
    if entry.notes:
        blocks.append(Markdown(entry.notes))
    if entry.source:
        blocks.append(Text(entry.source, lead="Imported from", small=True))
    return blocks


def behaviour_text(monster: Foe) -> str:
    """What a monster goes for and when it gives up, where that is not the usual."""
    sentences = []
    if monster.goes_for != "nearest":
        sentences.append(f"Goes for {GOES_FOR[monster.goes_for].lower()}.")
    if monster.gives_up == "leader" and monster.leader:
        sentences.append(f"Gives up when {monster.leader} has fallen.")
    elif monster.gives_up != "never":
        sentences.append(f"Gives up {GIVES_UP[monster.gives_up].lower()}.")
    return " ".join(sentences)


def _specials_shown(game: Rulebook, entry: Entry, rules: Rules) -> list[HeldSpecial]:
    """An entry's specials. A creature's spells are left to its game's own table of them."""
    if isinstance(entry, Creature):
        return [held for held in game.specials_of(entry, rules) if not held.is_spell]
    specials = getattr(entry, "specials", ())
    return [HeldSpecial(special=each, source="" if each.name else entry.name) for each in specials]


def title_of(entry: Entry) -> Title:
    """An entry's title. A creature's has its picture or its icon."""
    title = _plain_title(entry)
    if isinstance(entry, Creature) and (entry.portrait or icon_of(entry)):
        return PicturedTitle(
            title.text, title.subtitle, title.badge, entry.portrait, icon_of(entry)
        )
    return title


def _plain_title(entry: Entry) -> Title:
    if entry.kind is Kind.COMPANION and isinstance(entry, Creature):
        return Title(entry.name, ", ".join(["Companion", *entry.tags]), standing_of(entry))
    if not isinstance(entry, Hero):
        return Title(entry.name, ", ".join(entry.tags), ORIGINS[entry.origin])
    about = [entry.concept, entry.player and f"played by {entry.player}"]
    return Title(entry.name, ", ".join(filter(None, about)), standing_of(entry))


def standing_of(hero: Creature) -> str:
    return "Dead" if hero.dead else "Retired" if hero.retired else "Absent" if hero.absent else ""
