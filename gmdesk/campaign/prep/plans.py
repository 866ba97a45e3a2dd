"""Editing a plan's scenes. Each verb is one undo step."""

from collections.abc import Sequence
from typing import Any

from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.prep import edits
from gmdesk.core.game import CampaignView
from gmdesk.core.records.base import Record
from gmdesk.core.records.fields import with_values
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Link, Plan, Scene, Treasure


def new_plan(campaign: Campaign) -> Plan:
    name = edits.free_name(campaign, Kind.PLAN, f"Night {len(campaign.all(Plan)) + 1}")
    return edits.add(campaign, Plan(name=name, scenes=(Scene(),)))


def scene_name(plan: Plan, place: int) -> str:
    return plan.scenes[place].name or f"Scene {place + 1}"


def add_scene(campaign: Campaign, plan: Plan, place: int, scene: Scene) -> None:
    scenes = [*plan.scenes[:place], scene, *plan.scenes[place:]]
    _set_scenes(campaign, plan, scenes, f"Add a scene to {plan.name}")


def delete_scene(campaign: Campaign, plan: Plan, place: int) -> None:
    scenes = plan.scenes[:place] + plan.scenes[place + 1 :]
    _set_scenes(campaign, plan, scenes, f"Delete {scene_name(plan, place)}")


def move_scene(campaign: Campaign, plan: Plan, place: int, to: int) -> None:
    scenes = list(plan.scenes)
    scenes.insert(to, scenes.pop(place))
    _set_scenes(campaign, plan, scenes, f"Move {scene_name(plan, place)}")


def edit_scene(
    campaign: Campaign, plan: Plan, place: int, label: str, merge: str = "", **values: Any
) -> None:
    scenes = list(plan.scenes)
    scenes[place] = with_values(scenes[place], values)
    _set_scenes(campaign, plan, scenes, label, merge)


def _set_scenes(
    campaign: Campaign, plan: Plan, scenes: Sequence[Scene], label: str, merge: str = ""
) -> None:
    edits.edit(campaign, plan, {"scenes": scenes}, label, merge)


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
