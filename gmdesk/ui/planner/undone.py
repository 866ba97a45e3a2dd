"""Which record the planner goes to after an undo or a redo."""

from itertools import zip_longest

from gmdesk.core.game import CampaignView
from gmdesk.core.records.base import Change, Record
from gmdesk.core.records.prep import Scene, SceneList


def changed_record(campaign: CampaignView, changes: list[Change]) -> Record | None:
    """The record that best shows a step: one that it renamed, or a scene that it moved."""
    change = max(changes, key=lambda each: (_is_renaming(each), each.after is not None))
    before, after = change.before, change.after
    if _is_renaming(change) or not (isinstance(before, SceneList) and isinstance(after, SceneList)):
        return after
    if before.scenes == after.scenes or not after.scenes:
        return after
    moved = next(new for old, new in zip_longest(before.scenes, after.scenes) if old != new)
    return campaign.get(Scene, moved or after.scenes[-1])


def _is_renaming(change: Change) -> bool:
    return bool(change.before and change.after and change.before.name != change.after.name)
