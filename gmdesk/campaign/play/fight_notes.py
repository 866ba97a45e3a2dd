"""What the GM wrote for the running fight: its scene, its notes, and the reminders in them."""

import re
from functools import lru_cache
from typing import NamedTuple

from gmdesk.campaign.prep.pinning import scenes_with
from gmdesk.core.game import CampaignView
from gmdesk.core.records.fights import AnyFightRecord
from gmdesk.core.records.prep import Encounter, Plan, Scene

# A line such as "Round 3: the roof falls", perhaps as an item of a list, in bold or as a secret.
_REMINDER = re.compile(
    r"^[ \t>*_%+-]*(?:round (?P<round>\d{1,3})|(?:every|each) (?:(?P<every>[1-9]\d?) )?rounds?)"
    r"[*_]*:(?:[*_]+(?= ))? *(?P<text>\S.*)",
    re.I | re.M,
)


class RoundReminder(NamedTuple):
    text: str
    round: int = 0
    every: int = 0  # in place of one round

    def is_due(self, round_: int) -> bool:
        return round_ > 0 and (round_ % self.every == 0 if self.every else round_ == self.round)


@lru_cache(maxsize=8)
def reminders_in(text: str) -> tuple[RoundReminder, ...]:
    """The lines of a text that start with "Round 3:", "Every round:" or "Every 2 rounds:"."""
    return tuple(
        RoundReminder(found["text"].strip(), round=int(found["round"]))
        if found["round"]
        else RoundReminder(found["text"].strip(), every=int(found["every"] or 1))
        for found in _REMINDER.finditer(text)
    )


def scene_of(campaign: CampaignView, fight: AnyFightRecord) -> Scene | None:
    """The scene that a fight was started from, or else the likeliest that holds its encounter."""
    if fight.scene:
        return campaign.get(Scene, fight.scene)
    if not fight.encounter:
        return None
    scenes = scenes_with(campaign, fight.encounter)
    planned = {each for plan in campaign.all(Plan)[-1:] for each in plan.scenes}
    return min(scenes, key=lambda s: (s.id not in planned, bool(s.played)), default=None)


def notes_of(campaign: CampaignView, fight: AnyFightRecord) -> list[tuple[str, str]]:
    """A heading and Markdown for each text that bears on a fight."""
    encounter = campaign.get(Encounter, fight.encounter) if fight.encounter else None
    scene = scene_of(campaign, fight)
    texts = [
        ("Reminders", fight.notes),
        (encounter.name, encounter.notes) if encounter else ("", ""),
        (scene.name or "The scene", scene.text) if scene else ("", ""),
    ]
    return [(heading, text) for heading, text in texts if text.strip()]


def due_this_round(campaign: CampaignView, fight: AnyFightRecord) -> list[str]:
    reminders = (each for _, text in notes_of(campaign, fight) for each in reminders_in(text))
    return list(dict.fromkeys(each.text for each in reminders if each.is_due(fight.round)))
