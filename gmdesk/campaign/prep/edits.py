"""Adding, changing and deleting records. Each verb is one undo step."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.prep.notes import relinked
from gmdesk.campaign.prep.usage import released, with_holders_following
from gmdesk.core import limits
from gmdesk.core.errors import UserError
from gmdesk.core.game import CampaignView
from gmdesk.core.records.base import Change, Entry, Hero, Record, new_id
from gmdesk.core.records.fields import with_values
from gmdesk.core.records.kinds import Kind
from gmdesk.core.text.names import name_key
from gmdesk.core.text.wording import numbered

RecordT = TypeVar("RecordT", bound=Record)


def placed(campaign: Campaign, records: Iterable[RecordT]) -> list[RecordT]:
    """The records as the campaign's own: each with an id, and last in its kind's order."""
    orders: dict[Kind, int] = {}
    found = []
    for record in records:
        if record.kind not in orders:
            orders[record.kind] = campaign.last_order(record.kind)
        orders[record.kind] += 1
        is_copy = isinstance(record, Entry) and record.built_in
        fields: dict[str, Any] = {"origin": "own"} if is_copy else {}
        if is_copy or not record.id or record.id in campaign.records(record.kind):
            fields["id"] = new_id()
        found.append(replace(record, order=orders[record.kind], **fields))
    return found


def add(campaign: Campaign, record: RecordT, label: str = "") -> RecordT:
    [added] = placed(campaign, [record])
    campaign.commit(label or f"Add {added.name}", [Change(None, added)])
    return added


def update(campaign: Campaign, record: RecordT, label: str = "", merge: str = "") -> RecordT:
    """Put this version of a record in place of the campaign's."""
    change = Change(_own(campaign, record), record)
    changes = consequences(campaign, change, campaign.merging(merge))
    campaign.commit(label or f"Edit {record.name}", changes, merge)
    return record


def consequences(
    campaign: CampaignView, change: Change, earlier: Sequence[Change] = ()
) -> list[Change]:
    """An edit, with the changes that follow from it: to links, and to copies that are held.

    `earlier` holds the changes so far of the undo step that it joins.
    """
    return with_holders_following(campaign, relinked(campaign, change, earlier), earlier)


def edit(
    campaign: Campaign, record: RecordT, values: Mapping[str, Any], label: str = "", merge: str = ""
) -> RecordT:
    """Change only these fields, and any that they imply, on the record as it now stands."""
    if catalog := campaign.game.catalogs.get(record.kind):
        values = {**catalog.implied(values), **values}
    return update(campaign, with_values(_own(campaign, record), values), label, merge)


def duplicate(campaign: Campaign, record: RecordT) -> RecordT:
    copy = replace(record, id="", name=free_name(campaign, record.kind, f"{record.name} (copy)"))
    if isinstance(copy, Entry):
        fresh = campaign.game.catalogs[copy.kind].fresh(replace(copy, **_forgotten(copy)))
        return add(campaign, fresh, f"Duplicate {record.name}")  # type: ignore[no-any-return]
    return add(campaign, copy, f"Duplicate {record.name}")


def _forgotten(copy: Entry) -> dict[str, Any]:
    return {"imported_as": ""} | ({"printed": ""} if isinstance(copy, Hero) else {})


def delete(campaign: Campaign, record: Record, along_with: Iterable[Record] = ()) -> None:
    """Delete a record, and any that only it uses. Whatever uses it keeps working without it."""
    current = _own(campaign, record)
    gone = (Change(each, None) for each in (current, *along_with))
    campaign.commit(f"Delete {current.name or current.kind}", [*released(campaign, current), *gone])


def set_option(campaign: Campaign, key: str, value: str) -> None:
    settings = campaign.settings
    changed = replace(settings, options=settings.options | {key: value})
    update(campaign, changed, "Change a setting")


def free_name(campaign: CampaignView, kind: Kind, wanted: str) -> str:
    """The name, with a number after it if it is taken."""
    taken, stem = campaign.lookup(kind), wanted[: limits.NAME_LENGTH - 8]
    return next(name for name in numbered(stem) if name_key(name) not in taken)


def _own(campaign: Campaign, record: RecordT) -> RecordT:
    current = campaign.get(type(record), record.id)
    if current is None:
        raise UserError(f"{record.name} is no longer in the campaign.")
    if isinstance(current, Entry) and current.built_in:
        raise UserError(f"{record.name} is built in; duplicate it to make your own.")
    return current
