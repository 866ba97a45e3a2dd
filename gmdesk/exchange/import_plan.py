"""What an import would do with each item of a file, and saving that as one step."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec import Struct

from gmdesk.campaign.campaign import Campaign
from gmdesk.core.records.base import Change, Record
from gmdesk.core.records.kinds import Kind
from gmdesk.core.text.wording import listed
from gmdesk.exchange.jobs import gc_paused
from gmdesk.exchange.parsed import ParsedFile, Problem, shortened
from gmdesk.exchange.updating import Update, changes_for


class ImportDecision(Struct, frozen=True):
    """What becomes of something found: `record` is new, or else the one that is already there."""

    record: Record
    is_new: bool
    warnings: Sequence[str] = ()
    update: Update | None = None  # what it would change in the campaign's entry of its name
    is_updated: bool = False  # that update is made, and `record` is its result


@dataclass
class ImportPlan:
    """What an import would do.

    `decisions` has one for each item of the file, or None where the GM left it out.
    """

    parsed: ParsedFile
    decisions: list[ImportDecision | Problem | None]
    restores: bool = False  # a whole campaign, into one that has not been used
    state: list[Change] = field(default_factory=list)

    @property
    def _decided(self) -> list[ImportDecision]:
        return [each for each in self.decisions if isinstance(each, ImportDecision)]

    @property
    def added(self) -> list[Record]:
        return [each.record for each in self._decided if each.is_new]

    @property
    def updates(self) -> list[Update]:
        return [each.update for each in self._decided if each.update and each.is_updated]

    @property
    def updatable(self) -> set[int]:
        """The places of the items that could update an entry, or do."""
        return {
            place
            for place, each in enumerate(self.decisions)
            if isinstance(each, ImportDecision) and each.update and each.update.is_allowed
        }

    @property
    def problems(self) -> list[Problem]:
        return [each for each in self.decisions if isinstance(each, Problem)]

    @property
    def already_there(self) -> int:
        return sum(not each.is_new and not each.update for each in self._decided)

    @gc_paused()
    def commit(self, campaign: Campaign) -> None:
        """Save the import, in one transaction and one undo step."""
        additions = [Change(None, record) for record in self.added]
        changes = [*additions, *changes_for(campaign, self.updates), *self.state]
        campaign.commit(f"Import {shortened(self.parsed.source)}", changes)

    def summary(self) -> str:
        added, updated = _counted(self.added), _counted([each.after for each in self.updates])
        verb = "Restored the campaign, with" if self.restores else "Added"
        if updated:
            parts = [f"{verb} {added}", f"updated {updated}"] if added else [f"Updated {updated}"]
        elif added:
            parts = [f"{verb} {added}"]
        else:
            parts = ["Restored the campaign" if self.restores else "Added nothing"]
        kept = sum(bool(v.update) and not v.is_new and not v.is_updated for v in self._decided)
        rest = [
            (self.already_there, "already there"),
            (kept, "there with differences, and not updated"),
            (len(self.problems), "could not be read"),
        ]
        return "; ".join([*parts, *(f"{n:,} {what}" for n, what in rest if n)]) + "."


def _counted(records: list[Record]) -> str:
    """The records in words, such as "2 monsters and 1 trap"."""
    parts = []
    for kind, count in Counter(record.kind for record in records).items():
        is_line = kind in (Kind.LOG, Kind.JOURNAL)
        one, many = (f"{kind} line", f"{kind} lines") if is_line else (kind.value, kind.plural)
        parts.append(f"{count:,} {one if count == 1 else many}")
    return listed(parts)
