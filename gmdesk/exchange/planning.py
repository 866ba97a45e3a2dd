"""Deciding what an import adds: what is new, what is already there, and what differs."""

from collections.abc import Container
from functools import cache, cached_property, partial

from msgspec.structs import replace

from gmdesk.campaign.campaign import Campaign
from gmdesk.core.game import AnyGame
from gmdesk.core.records.base import Change, Entry, PlayState, Record, new_id
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Encounter, Link
from gmdesk.core.rulebook import references
from gmdesk.core.rulebook.special_problems import entry_problems
from gmdesk.core.text.names import fold, name_key
from gmdesk.exchange.documents import STATE
from gmdesk.exchange.first_release import is_as_first_released
from gmdesk.exchange.import_plan import ImportDecision, ImportPlan
from gmdesk.exchange.jobs import Job, Progress, gc_paused, result_of
from gmdesk.exchange.matching import Index
from gmdesk.exchange.memory_campaign import MemoryCampaign
from gmdesk.exchange.merging import Merger, Redirects, fault_in
from gmdesk.exchange.parsed import ParsedEntry, ParsedFile, Problem, shortened
from gmdesk.exchange.rows import NOT_EXPORTED, Rows
from gmdesk.exchange.table_loops import loop_warnings
from gmdesk.exchange.updating import record_update, update_for

# Scenes and maps link to these, and plans and adventures list scenes.
_NEEDED_FIRST = (Kind.NOTE, Kind.ENCOUNTER, Kind.SCENE, Kind.MAP)
_NOT_IN_A_STAT_LINE = ("specials", "goes_for", "gives_up", "leader")


def planned(
    campaign: Campaign,
    parsed: ParsedFile,
    left_out: Container[int] = (),
    updating: Container[int] = (),
) -> ImportPlan:
    return result_of(planning(campaign, parsed, left_out, updating))


def planning(
    campaign: Campaign, parsed: ParsedFile, left_out: Container[int], updating: Container[int]
) -> Job[ImportPlan]:
    """Decide on each item of a file. Nothing is changed until the result is committed.

    `left_out` and `updating` hold places in `parsed.items`.
    """
    with gc_paused():
        plan = yield from _deciding(campaign, parsed, left_out, updating)
        _warn_of_loops(campaign, plan)
    return plan


def _deciding(
    campaign: Campaign, parsed: ParsedFile, left_out: Container[int], updating: Container[int]
) -> Job[ImportPlan]:
    problems = [each if isinstance(each, Problem) else None for each in parsed.items]
    plan = ImportPlan(parsed, list(problems), bool(parsed.state) and _is_unused(campaign))
    chosen = [
        (place, item)
        for place, item in enumerate(parsed.items)
        if isinstance(item, ParsedEntry) and place not in left_out
    ]
    ranks = _ranks(campaign.game)
    chosen.sort(key=lambda each: ranks[each[1].record.kind])
    records = [found.record for _, found in chosen]

    redirects = Redirects(campaign.game)
    entries = _EntryPlanner(campaign, records, redirects, plan.restores)
    merger = Merger(
        campaign, records, redirects, restores=plan.restores, is_whole_campaign=bool(parsed.state)
    )
    decisions: list[ImportDecision] = []
    for place, found in chosen:
        yield Progress("Comparing", len(decisions), len(chosen))
        if isinstance(found.record, Entry):
            decisions.append(entries.decision(found, found.record, updates=place in updating))
        else:
            decisions.append(ImportDecision(*merger.merged(found.record)))
    # Only now is it known what every id and every name has become.
    redirects.note_names([(given, d.record) for given, d in zip(records, decisions, strict=True)])
    so_far = MemoryCampaign(campaign.game)
    has_others = any(not isinstance(each, Entry) for each in records)
    coming = {Link(each.record.kind, each.record.id) for each in decisions} if has_others else set()
    for done, ((place, found), first) in enumerate(zip(chosen, decisions, strict=True)):
        yield Progress("Linking", done, len(chosen))
        if isinstance(found.record, Entry):
            decision = entries.followed(first, found, found.record)
        elif parsed.state:
            decision = (
                ImportDecision(redirects.followed(first.record), True) if first.is_new else first
            )
        else:
            given = redirects.followed(first.record if first.is_new else found.record)
            given = _without_missing(campaign, coming, given)
            decision = _decided(first, found, given, updates=place in updating)
        plan.decisions[place] = decision
        if fault := decision.is_new and has_others and fault_in(decision.record, so_far):
            plan.decisions[place] = Problem(found.where, shortened(found.record.name), fault)
        elif has_others or parsed.state:
            so_far.put(decision.record)
    if plan.restores:
        plan.state = _restored_state(campaign, parsed, so_far, redirects)
    return plan


def _warn_of_loops(campaign: Campaign, plan: ImportPlan) -> None:
    """Add a warning to each new or updated table that could not be rolled on, for a loop."""
    tables = {
        place: each
        for place, each in enumerate(plan.decisions)
        if isinstance(each, ImportDecision) and each.record.kind is Kind.TABLE
        if each.is_new or each.is_updated
    }
    if not tables:
        return
    records = [*campaign.records(Kind.TABLE).values(), *(each.record for each in tables.values())]
    warnings = loop_warnings(MemoryCampaign(campaign.game, records))
    for place, decision in tables.items():
        if warning := warnings.get(decision.record.id):
            plan.decisions[place] = replace(decision, warnings=[*decision.warnings, warning])


def _decided(
    first: ImportDecision, found: ParsedEntry, given: Record, updates: bool
) -> ImportDecision:
    """What becomes of a note, a scene or a map: it is new, already there, or it differs."""
    if first.is_new:
        return ImportDecision(given, True, found.doubts)
    update = record_update(first.record, given, found.fields)
    if update and updates:
        return ImportDecision(update.after, False, found.doubts, update, is_updated=True)
    return ImportDecision(first.record, False, update=update)


def _without_missing(campaign: Campaign, coming: set[Link], record: Record) -> Record:
    """A record without whatever it needs that the GM left out, or that the file does not bring."""
    for link in references.needs_of(campaign.game, record):
        if link not in coming and link.id not in campaign.records(link.kind):
            if isinstance(record, Encounter):
                lines = tuple(line for line in record.slots if line.monster != link.id)
                record = replace(record, slots=lines)
            record = references.without(campaign.game, record, link)
    return record


def _ranks(game: AnyGame) -> dict[Kind, int]:
    """An order of the kinds in which whatever is needed comes before what needs it."""
    order = [*_NEEDED_FIRST, *(kind for kind in Kind if kind not in _NEEDED_FIRST)]
    ranks = {kind: 2 + place for place, kind in enumerate(order)}
    for kind in game.catalogs:
        is_needed = any(user in game.catalogs for user in references.kinds_that_use(game, kind))
        ranks[kind] = 0 if is_needed else 1
    return ranks


def _is_unused(campaign: Campaign) -> bool:
    kinds = (kind for kind in campaign.game.record_types if kind not in STATE)
    return (
        campaign.play_state == PlayState()
        and not campaign.settings.options
        and all(len(campaign.records(kind)) == len(campaign.game.built_in(kind)) for kind in kinds)
    )


def _restored_state(
    campaign: Campaign, parsed: ParsedFile, so_far: MemoryCampaign, redirects: Redirects
) -> list[Change]:
    settings, present = (parsed.state[kind] for kind in STATE)
    assert isinstance(present, PlayState)
    present = redirects.followed(present)
    if present.fight not in so_far.records(Kind.FIGHT):
        present = replace(present, fight="")
    settings = replace(settings, name=settings.name or campaign.settings.name)
    return [Change(campaign.settings, settings), Change(campaign.play_state, present)]


class _EntryPlanner:
    """Decides on a file's entries, which are among `given`."""

    def __init__(
        self, campaign: Campaign, given: list[Record], redirects: Redirects, restores: bool
    ) -> None:
        self._campaign, self._redirects, self._restores = campaign, redirects, restores
        self._rules = campaign.rules
        self._index = cache(partial(Index, campaign, {name_key(each.name) for each in given}))
        self._rows = cache(partial(Rows, campaign))
        self._named: dict[tuple[Kind, str], str] = {}  # ids, by the file's names
        self._given = given
        namesakes: dict[tuple[Kind, str], list[Entry]] = {}
        for entry in given:
            if isinstance(entry, Entry):
                namesakes.setdefault((entry.kind, fold(entry.name)), []).append(entry)
        for (kind, _), entries in namesakes.items():
            if len(entries) > 1:
                self._index(kind).reserve_twins(entries)

    def decision(self, found: ParsedEntry, given: Entry, updates: bool) -> ImportDecision:
        index = self._index(given.kind)
        entry, warnings = self._linked(given)
        if self._restores and entry.id and not entry.built_in and entry.id not in index.by_id:
            index.add(entry)
            index.order = max(index.order, entry.order)
            return ImportDecision(entry, True)
        warnings += entry_problems(entry, self._campaign.game.terms, self._exists)
        decision = self._compared(found, entry, updates, warnings)
        index.spoken_for.setdefault(decision.record.id, entry)
        self._redirects.note_id(given, decision.record)
        self._named.setdefault((given.kind, fold(given.name)), decision.record.id)
        return decision

    def _exists(self, kind: Kind, name: str) -> bool:
        """Whether the campaign or the file has an entry that a special means by this name."""
        return bool(self._campaign.named(kind, name) or self._in_file.named(kind, name))

    @cached_property
    def _in_file(self) -> MemoryCampaign:
        held = MemoryCampaign(self._campaign.game)
        for place, record in enumerate(self._given):
            if record.kind in (Kind.MONSTER, Kind.POISON):
                held.put(replace(record, id=str(place)))
        return held

    def _compared(
        self, found: ParsedEntry, entry: Entry, updates: bool, warnings: list[str]
    ) -> ImportDecision:
        """One with other mechanics than the campaign's of its name comes in beside that."""
        index = self._index(entry.kind)
        named = index.by_name.get(fold(entry.name))
        if named and named.built_in and is_as_first_released(self._campaign.game, entry):
            return ImportDecision(named, False)
        same = index.by_id.get(entry.id)
        twin = same if same and same.built_in and entry.built_in else index.twin(entry)
        if twin is None and found.labels:
            rows = self._rows(entry.kind)
            said = {
                *found.fields,
                *(c.key for c in rows.columns.values() if c.label in found.labels),
            }
            twin = index.twin_but_for(entry, set(_NOT_IN_A_STAT_LINE) - said)
        held = twin or index.namesake(entry)
        if held is None or (held.built_in and found.unconverted):  # its notes must not be lost
            return self._new(entry, found, warnings)
        update = update_for(self._rows(entry.kind), held, entry, found)
        if update is None or index.spoken_for.get(held.id) == entry:
            return ImportDecision(held, False)
        if held.id in index.spoken_for:  # the file has two, and neither is to be lost
            return self._new(entry, found, warnings)
        index.spoken_for[held.id] = entry
        if updates and update.is_allowed:
            return ImportDecision(
                update.after, False, [*found.doubts, *warnings], update, is_updated=True
            )
        if twin:
            return ImportDecision(twin, False, update=update)
        return replace(self._new(entry, found, warnings), update=update)

    def followed(
        self, decision: ImportDecision, found: ParsedEntry, given: Entry
    ) -> ImportDecision:
        """The decision, once the entry's references and links lead to the campaign's records."""
        followed = self._redirects.followed(given)
        if followed is given:
            return decision
        rows, linked = self._rows(given.kind), self._linked(given)[0]
        followed = replace(followed, **{key: getattr(linked, key) for key in rows.links})
        record, update = decision.record, decision.update
        if update and isinstance(update.before, Entry):
            update = update_for(rows, update.before, followed, found)
        if decision.is_new:
            record = replace(
                followed, **{key: getattr(record, key) for key in ("name", *NOT_EXPORTED)}
            )
        elif decision.update and decision.is_updated:
            record = update.after if update else decision.update.before
        is_updated = decision.is_updated and update is not None
        return ImportDecision(record, decision.is_new, decision.warnings, update, is_updated)

    def _new(self, entry: Entry, found: ParsedEntry, warnings: list[str]) -> ImportDecision:
        index = self._index(entry.kind)
        index.order += 1
        keeps_id = entry.id and not entry.built_in and entry.id not in index.by_id
        name = entry.name
        if fold(name) in index.by_name:
            name = index.free_name(name, found.variant or "imported")
        entry = replace(
            entry,
            id=entry.id if keeps_id else new_id(),
            name=name,
            order=index.order,
            origin="own",
            imported_as=entry.imported_as or entry.name,
        )
        index.add(entry)
        advice = self._campaign.game.catalogs[entry.kind].advise(entry, self._rules)
        return ImportDecision(
            entry, True, [*found.doubts, *warnings, *(each.text for each in advice if each.warning)]
        )

    def _linked(self, entry: Entry) -> tuple[Entry, list[str]]:
        """The entry with the ids of those it needs, which a file gives by id or by name."""
        warnings = []
        for key, kind in self._rows(entry.kind).links.items():
            given, others = getattr(entry, key), self._index(kind)
            if not given:
                continue
            known = self._redirects.id_of(kind, given)
            if known not in others.by_id:
                named = others.by_name.get(fold(given))
                known = self._named.get((kind, fold(given))) or (named.id if named else "")
            if known:
                entry = replace(entry, **{key: known})
            else:
                warnings.append(f"Its {kind}, “{shortened(given)}”, is not in this campaign")
        return entry, warnings
