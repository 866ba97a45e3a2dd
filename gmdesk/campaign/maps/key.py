"""A map's key: its pins, numbered and named, and new scenes for it."""

from msgspec.structs import replace

from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.maps.board import KeyedPin
from gmdesk.campaign.prep import edits
from gmdesk.campaign.prep.plans import adventure_of, target, treasure_words
from gmdesk.core.game import CampaignView
from gmdesk.core.play.whereabouts import exploration_of
from gmdesk.core.records.base import Change
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.maps import Map, Pin
from gmdesk.core.records.prep import Adventure, Encounter, Link, Scene
from gmdesk.core.records.squares import Place, square_name


def key_of(campaign: CampaignView, map_: Map) -> tuple[KeyedPin, ...]:
    """The pins in the order that they were put in, without any whose record has been deleted."""
    spent = exploration_of(campaign, map_.id).spent_traps if map_.pins else ()
    keyed: list[KeyedPin] = []
    for pin in map_.pins:
        number = len(keyed) + 1
        if pin.treasure is not None:
            words = ", ".join(treasure_words(campaign, pin.treasure))
            keyed.append(KeyedPin(pin, number, words, "treasure", pin.treasure.given))
        elif record := target(campaign, pin.link):
            name = record.name.removeprefix(f"{number}. ")  # the key shows the number anyway
            is_beaten = isinstance(record, Encounter) and record.ending == "won"
            keyed.append(KeyedPin(pin, number, name, record.kind, is_beaten or pin.place in spent))
    return tuple(keyed)


def pin_new_scene(campaign: Campaign, map_: Map, place: Place) -> Scene:
    """Pin a new scene, in the adventure of the map's other scenes or else in a new one."""
    pinned = (target(campaign, pin.link) for pin in map_.pins)
    holders = (adventure_of(campaign, each) for each in pinned if isinstance(each, Scene))
    old = next(filter(None, holders), None)
    name = edits.free_name(campaign, Kind.SCENE, f"Scene at {square_name(place)}")
    [scene] = edits.placed(campaign, [Scene(name=name)])
    [adventure] = [old] if old else edits.placed(campaign, [Adventure(name=map_.name)])
    pin = Pin(x=place[0], y=place[1], link=Link(Kind.SCENE, scene.id))
    changes = [
        Change(map_, replace(map_, pins=(*map_.pins, pin))),
        Change(None, scene),
        Change(old, replace(adventure, scenes=(*adventure.scenes, scene.id))),
    ]
    campaign.commit(f"Pin {name}", changes)
    return scene
