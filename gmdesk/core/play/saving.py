"""Turning what an action has done back into records, and those into changes."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

from msgspec.structs import replace

from gmdesk.core.engine.combatant import Combatant
from gmdesk.core.engine.fight import Fight
from gmdesk.core.records.base import Change, PlayState, Record, new_id
from gmdesk.core.records.fights import AnyFightRecord, AnySeat, LogLine, log_prefix
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import JournalLine
from gmdesk.core.rulebook.campaign_records import CampaignRecords

RecordT = TypeVar("RecordT", bound=Record)


def saved_fight(record: AnyFightRecord, fight: Fight[Any]) -> AnyFightRecord:
    """A fight's record, brought up to date from its engine."""
    seats = (_saved_seat(who, is_try_out=bool(record.try_out)) for who in fight.turn_order)
    seen_turn, seen_round = _seen_turn(record, fight)
    return replace(
        record,
        round=fight.round,
        turn=fight.turn,
        seats=() if record.ended else tuple(seats),
        seen_turn=seen_turn,
        seen_round=seen_round,
        try_out=record.try_out and replace(record.try_out, clock=fight.clock),
    )


def _saved_seat(who: Combatant, is_try_out: bool) -> AnySeat:
    return replace(
        who.seat,
        last_round=who.last_round,
        marks={key: value for key, value in who.marks().items() if value},
        monster=None if who.is_member else who.saved(),
        stand_in=who.saved() if who.is_hero and is_try_out else None,
    )


def _seen_turn(record: AnyFightRecord, fight: Fight[Any]) -> tuple[str, int]:
    """Whose turn the players take it to be, and in which round.

    Through a hidden creature's turn they see the turn before it, or if that has gone, the next.
    """
    active, order = fight.active(), fight.turn_order
    if active is not None and not active.seat.hidden:
        return active.id, fight.round
    is_still_there = any(who.id == record.seen_turn and not who.seat.hidden for who in order)
    if active is not None and not is_still_there:
        for place in range(fight.turn, fight.turn + len(order)):
            rounds_ahead, index = divmod(place, len(order))
            if order[index].standing and not order[index].seat.hidden:
                return order[index].id, fight.round + rounds_ahead
    return record.seen_turn, record.seen_round


class Draft:
    """The records and log lines that an action has written, before they are committed."""

    def __init__(self, campaign: CampaignRecords, log: list[LogLine]) -> None:
        self._campaign = campaign
        self._records: dict[tuple[Kind, str], Record] = {}
        self._log = log
        self._log_starts: list[tuple[int, str]] = []  # where each fight's lines start, and its id

    def write(self, record: Record) -> None:
        self._records[record.kind, record.id] = record

    def latest(self, record: RecordT) -> RecordT:
        """The version of a record that has been written here, if one has."""
        return cast("RecordT", self._records.get((record.kind, record.id), record))

    def write_in_journal(self, line: JournalLine) -> None:
        """Add a line after the journal's last."""
        earlier = sum(kind is Kind.JOURNAL for kind, _ in self._records)
        order = self._campaign.last_order(Kind.JOURNAL) + earlier + 1
        self.write(replace(line, id=new_id(), order=order))

    @contextmanager
    def without_journal_lines(self) -> Iterator[None]:
        """Drop the journal lines that are written meanwhile. The log keeps its own."""
        before = set(self._records)
        yield
        for key in self._records.keys() - before:
            if key[0] is Kind.JOURNAL:
                del self._records[key]

    def log_to(self, fight_id: str) -> None:
        """File the log's lines under this fight from now on."""
        self._log_starts.append((len(self._log), fight_id))

    def changes(self, play_state: PlayState) -> list[Change]:
        """All that differs from the campaign, with this as the new state of play."""
        lines = self._numbered_lines(first=play_state.lines)
        self.write(replace(play_state, lines=play_state.lines + len(lines)))
        changes = [
            Change(self._campaign.records(record.kind).get(record.id), record)
            for record in self._records.values()
        ]
        changed = [change for change in changes if change.before != change.after]
        return changed + [Change(None, line) for line in lines]

    def _numbered_lines(self, first: int) -> list[LogLine]:
        ends = [start for start, _ in self._log_starts[1:]] + [len(self._log)]
        return [
            replace(self._log[n], id=f"{log_prefix(fight_id)}{first + n:09}", order=first + n)
            for (start, fight_id), end in zip(self._log_starts, ends, strict=True)
            for n in range(start, end)
        ]
