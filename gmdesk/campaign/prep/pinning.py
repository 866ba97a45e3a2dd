"""How pins tie scenes and encounters together: either may be pinned in place of the other."""

from gmdesk.core.game import CampaignView
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.maps import Map, Pin
from gmdesk.core.records.prep import Encounter, Link, Scene
from gmdesk.core.records.squares import Square


def encounters_at(campaign: CampaignView, pin: Pin) -> list[Encounter]:
    """The encounter that a pin leads to, or those of the scene that it leads to."""
    links: tuple[Link, ...] = (pin.link,) if pin.link else ()
    if pin.link and pin.link.kind is Kind.SCENE:
        scene = campaign.get(Scene, pin.link.id)
        links = scene.links if scene else ()
    found = (campaign.get(Encounter, each.id) for each in links if each.kind is Kind.ENCOUNTER)
    return [each for each in found if each is not None]


def pinned_at(campaign: CampaignView, map_: Map, encounter: Encounter) -> Square | None:
    """The square of an encounter's own pin, or else of the pin of a scene that holds it."""
    pins = [
        pin
        for pin in map_.pins
        if any(each.id == encounter.id for each in encounters_at(campaign, pin))
    ]
    own = [pin for pin in pins if pin.link == Link(Kind.ENCOUNTER, encounter.id)]
    return next((Square(pin.x, pin.y) for pin in own or pins), None)


def scenes_with(campaign: CampaignView, encounter_id: str) -> list[Scene]:
    """The scenes that hold an encounter, or if none does, those that hold a map with its pin."""
    filed, link = campaign.lookup(Kind.SCENE, _by_link), Link(Kind.ENCOUNTER, encounter_id)
    if scenes := filed.all(_key(link)):
        return scenes
    maps = (each for each in campaign.all(Map) if any(pin.link == link for pin in each.pins))
    return [scene for each in maps for scene in filed.all(_key(Link(Kind.MAP, each.id)))]


def loose_encounters(campaign: CampaignView, map_id: str) -> list[Encounter]:
    """The encounters pinned to a map that no scene holds, and that are still to be won."""
    map_, filed = campaign.get(Map, map_id), campaign.lookup(Kind.SCENE, _by_link)
    pinned = (each for pin in map_.pins for each in encounters_at(campaign, pin)) if map_ else ()
    return [
        each
        for each in pinned
        if each.ending != "won" and _key(Link(Kind.ENCOUNTER, each.id)) not in filed
    ]


def _key(link: Link) -> str:
    return f"{link.kind} {link.id}"


def _by_link(scene: Scene) -> list[str]:
    return [_key(link) for link in scene.links]
