"""Scenes, and the plans and adventures that list them. Each verb is one undo step."""

import re
from collections.abc import Iterable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.prep import edits
from gmdesk.campaign.prep.usage import users_of
from gmdesk.core.game import CampaignView
from gmdesk.core.records.base import Change, Record
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Adventure, Link, Plan, Scene, SceneList, Treasure

ListT = TypeVar("ListT", bound=SceneList)
_OWN_NUMBER = re.compile(r"(\d{1,3}[a-z]?)[.):]\s+(.+)")


def scenes_of(campaign: CampaignView, plan: SceneList) -> list[Scene]:
    """The scenes of a night's plan or of an adventure, in order."""
    return [scene for each in plan.scenes if (scene := campaign.get(Scene, each))]


def by_scene(holder: SceneList) -> Iterable[str]:
    return holder.scenes


def plans_with(campaign: CampaignView, scene: Scene) -> list[Plan]:
    return campaign.lookup(Kind.PLAN, by_scene).all(scene.id)


def adventure_of(campaign: CampaignView, scene: Scene) -> Adventure | None:
    return next(iter(campaign.lookup(Kind.ADVENTURE, by_scene).all(scene.id)), None)


def holder_of(campaign: CampaignView, scene: Scene) -> SceneList | None:
    """Where a scene is best shown: in the latest plan that has it, or else in its adventure."""
    return next(reversed(plans_with(campaign, scene)), None) or adventure_of(campaign, scene)


def scene_name(scene: Scene, holder: SceneList | None = None) -> str:
    """A scene's name, or if it has none, its number."""
    if scene.name:
        return scene.name
    if holder and scene.id in holder.scenes:
        return f"Scene {holder.scenes.index(scene.id) + 1}"
    return "Unnamed scene"


def numbered(scene: Scene, holder: SceneList) -> tuple[str, str]:
    """A scene's number and name. A name such as "12. The gate" brings its own number."""
    if own := _OWN_NUMBER.fullmatch(scene.name):
        return own[1], own[2]
    return str(holder.scenes.index(scene.id) + 1), scene_name(scene, holder)


def scene_heading(scene: Scene, holder: SceneList) -> str:
    return ". ".join(numbered(scene, holder))


def is_played(scene: Scene, holder: SceneList | None) -> bool:
    """Whether it was played on this plan's night. Outside a plan, any night counts."""
    return holder.id in scene.played if isinstance(holder, Plan) else bool(scene.played)


# Whole plans and adventures.


def next_plan(campaign: Campaign, scenes: Iterable[Scene] = ()) -> Plan:
    """A plan for the next night, not yet in the campaign."""
    name = edits.free_name(campaign, Kind.PLAN, f"Night {len(campaign.all(Plan)) + 1}")
    return Plan(name=name, scenes=tuple(each.id for each in scenes))


def adventure_from(campaign: Campaign, plan: Plan) -> Adventure:
    """Add an adventure of those scenes of a plan that belong to none yet."""
    free = (each.id for each in scenes_of(campaign, plan) if not adventure_of(campaign, each))
    name = edits.free_name(campaign, Kind.ADVENTURE, "New adventure")
    return edits.add(campaign, Adventure(name=name, scenes=tuple(free)))


def add_with_scenes(
    campaign: Campaign, holder: ListT, scenes: Iterable[Scene], label: str = ""
) -> ListT:
    """Add a new plan or adventure, along with these new scenes for it."""
    made = edits.placed(campaign, scenes)
    [added] = edits.placed(campaign, [replace(holder, scenes=tuple(each.id for each in made))])
    changes = [*(Change(None, each) for each in made), Change(None, added)]
    campaign.commit(label or f"Add {added.name}", changes)
    return added


def duplicate(campaign: Campaign, holder: ListT) -> ListT:
    """Copy a plan or an adventure with its scenes, so that the copy can be changed freely."""
    name = edits.free_name(campaign, holder.kind, f"{holder.name} (copy)")
    copies = map(unplayed_copy, scenes_of(campaign, holder))
    return add_with_scenes(campaign, replace(holder, name=name), copies, f"Duplicate {holder.name}")


def unplayed_copy(scene: Scene) -> Scene:
    treasure = tuple(replace(each, given=False) for each in scene.treasure)
    return replace(scene, id="", played=(), sprung=(), treasure=treasure)


def delete(campaign: Campaign, holder: SceneList) -> None:
    """Delete a plan or an adventure, with those of its scenes that nothing else has."""
    own = [each for each in scenes_of(campaign, holder) if users_of(campaign, each) == [holder]]
    edits.delete(campaign, holder, along_with=own)


# The scenes in them.


def add_scene(campaign: Campaign, holder: SceneList, place: int, scene: Scene) -> Scene:
    """Add a new scene at this place in a plan or an adventure."""
    [added] = edits.placed(campaign, [scene])
    listing = _listing(holder, [*holder.scenes[:place], added.id, *holder.scenes[place:]])
    campaign.commit(f"Add a scene to {holder.name}", [Change(None, added), listing])
    return added


def pick(campaign: Campaign, holder: SceneList, scenes: Sequence[Scene]) -> None:
    """List scenes at the end of a plan or an adventure. A scene belongs to one adventure only."""
    changes = [_listing(holder, [*holder.scenes, *(each.id for each in scenes)])]
    if isinstance(holder, Adventure):
        others = (each for each in campaign.all(Adventure) if each.id != holder.id)
        changes += [_without(each, scenes) for each in others]
    what = scene_name(scenes[0]) if len(scenes) == 1 else "scenes"
    campaign.commit(f"Put {what} in {holder.name}", changes)


def take_out(campaign: Campaign, holder: SceneList, scene: Scene) -> None:
    """Take a scene out of a plan or an adventure. The scene itself stays in the campaign."""
    label = f"Take {scene_name(scene, holder)} out of {holder.name}"
    campaign.commit(label, [_without(holder, [scene])])


def move_to(campaign: Campaign, scene: Scene, source: Plan, goal: Plan) -> None:
    """Move a scene from one night to the end of another."""
    changes = [_without(source, [scene]), _listing(goal, [*goal.scenes, scene.id])]
    campaign.commit(f"Move {scene_name(scene, source)} to {goal.name}", changes)


def reorder(campaign: Campaign, holder: SceneList, scene: Scene, place: int) -> None:
    ids = [each for each in holder.scenes if each != scene.id]
    ids.insert(place, scene.id)
    campaign.commit(f"Move {scene_name(scene, holder)}", [_listing(holder, ids)])


def _listing(holder: SceneList, scene_ids: Iterable[str]) -> Change:
    return Change(holder, replace(holder, scenes=tuple(dict.fromkeys(scene_ids))))


def _without(holder: SceneList, scenes: Iterable[Scene]) -> Change:
    gone = {each.id for each in scenes}
    return _listing(holder, (each for each in holder.scenes if each not in gone))


# What a scene holds.


def target(campaign: CampaignView, link: Link | None) -> Record | None:
    return campaign.records(link.kind).get(link.id) if link else None


def treasure_words(campaign: CampaignView, treasure: Treasure) -> list[str]:
    """A treasure in words: its name if it has one, then what it comes to."""
    item = target(campaign, treasure.item)
    amount = f"{treasure.amount} {campaign.game.currency} each" if treasure.amount else ""
    return list(dict.fromkeys(filter(None, [treasure.name, item.name if item else "", amount])))


def treasure_answers(campaign: CampaignView, treasure: Treasure) -> dict[str, str]:
    """A treasure as answers for the game's action that hands it out."""
    item = target(campaign, treasure.item)
    answers = {"amount": str(treasure.amount), "text": treasure.name or (item.name if item else "")}
    return answers | ({item.kind.value: item.id} if item else {})
