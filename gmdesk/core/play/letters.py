"""The letters that stand for combatants, on the keyboard and on a miniature."""

from collections.abc import Container, Iterator
from itertools import count
from string import ascii_lowercase

from gmdesk.core.rulebook.campaign_records import CampaignRecords

_LETTERS = ascii_lowercase.replace("l", "L")  # a small one is taken for an i


def nth_label(index: int) -> str:
    """The label at this place: a to z, then 2a to 2z and so on. None is the start of another."""
    before, letter = divmod(index, len(ascii_lowercase))
    return (str(before + 1) if before else "") + _LETTERS[letter]


def free_labels(given: Container[str], hidden: bool) -> Iterator[str]:
    """The labels not yet given. Hidden creatures count back from z, so that no gap shows."""
    size = len(ascii_lowercase)
    indexes = (n - n % size + size - 1 - n % size if hidden else n for n in count())
    return (label for label in map(nth_label, indexes) if label not in given)


def party_letters(campaign: CampaignRecords) -> dict[str, str]:
    """Every PC's and companion's letter, by id. A new one gets the first free, for good."""
    heroes, kept = campaign.members, campaign.play_state.letters
    free = free_labels({kept[hero.id] for hero in heroes if hero.id in kept}, hidden=False)
    return {hero.id: kept.get(hero.id) or next(free) for hero in heroes}
