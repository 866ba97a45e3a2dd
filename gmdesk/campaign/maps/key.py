"""A map's key: its pins, numbered and named."""

from gmdesk.campaign.maps.board import KeyedPin
from gmdesk.campaign.prep.plans import target, treasure_words
from gmdesk.core.game import CampaignView
from gmdesk.core.play.whereabouts import exploration_of
from gmdesk.core.records.maps import Map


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
            keyed.append(KeyedPin(pin, number, record.name, record.kind, pin.place in spent))
    return tuple(keyed)
