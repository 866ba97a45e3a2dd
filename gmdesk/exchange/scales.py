"""The scales that a monster's numbers can be on, and saying which were taken."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum

from gmdesk.core.text.wording import listed


class Scale(StrEnum):
    OWN = "own"
    DESCENDING = "descending"
    ASCENDING = "ascending"
    FIFTH = "5e"


TITLES = {
    Scale.OWN: "gmdesk's own numbers",
    Scale.DESCENDING: "old-school, descending AC",
    Scale.ASCENDING: "old-school or d20, ascending AC",
    Scale.FIFTH: "5e",
}


def scales_taken(scales: Iterable[Scale]) -> str:
    """A sentence that says how many monsters were read on each scale, if any had a choice."""
    counts = Counter(scales)
    parts = [f"{counts[scale]:,} as “{title}”" for scale, title in TITLES.items() if counts[scale]]
    return f"Of its monsters, gmdesk read {listed(parts)}." if parts else ""
