"""What play leaves behind in the prep: how a fight ended, its survivors, and sprung traps."""

from collections.abc import Iterator, Sequence
from typing import Any, cast

from msgspec.structs import replace

from gmdesk.campaign.lineups.lineup import slot_monster
from gmdesk.campaign.play.fight_notes import scene_of
from gmdesk.campaign.prep import encounters
from gmdesk.core import limits
from gmdesk.core.engine.combatant import Combatant
from gmdesk.core.game import CampaignStage
from gmdesk.core.play.questions import Option
from gmdesk.core.records.base import Ending, new_id
from gmdesk.core.records.fights import MonsterGroup
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Encounter, EncounterLine, Prepared, Scene

_ENDINGS = [Option(each, f"The party {each}") for each in ("won", "fled", "lost")]


def ending_of(stage: CampaignStage) -> Ending:
    """How the running fight ends for the party, if it ends now."""
    return ending_among(stage.fight.turn_order)


def ending_among(combatants: Sequence[Combatant]) -> Ending:
    """How a fight ends for the party, as far as these combatants show."""
    party = [who for who in combatants if who.on_party_side]
    if not any(who.standing for who in party):
        return "fled" if any(who.seat.gone == "fled" for who in party) else "lost"
    return "fled" if any(who.standing and not who.on_party_side for who in combatants) else "won"


def asked_ending(stage: CampaignStage) -> Ending:
    """How the fight ends. While enemies stand, the GM may say otherwise."""
    ending = ending_of(stage)
    if ending == "won" or stage.is_try_out:
        return ending
    return cast("Ending", stage.answers.pick("ending", "How it ended", "E", _ENDINGS, ending))


def chosen_lineup(stage: CampaignStage, encounter: Encounter) -> Encounter:
    """The encounter with its survivors, unless the GM would start it afresh."""
    if encounter.prepared is None:
        return encounter
    stage.answers.review()
    if stage.answers.toggle("afresh", "As first prepared", ""):
        return encounters.as_prepared(encounter)
    stage.answers.warn("A rematch: the survivors of the last fight, with their wounds.")
    return encounter


def remember(stage: CampaignStage, ending: Ending) -> None:
    """Write a fight's ending into its encounter, whose lines become whoever is left."""
    fight, campaign = stage.running, stage.campaign
    stage.edit_fight(ending=ending)
    encounter = campaign.get(Encounter, fight.encounter)
    left = _survivors(stage, encounter or Encounter(), ending)
    is_hurt = any(slot_monster(campaign, line).wounds for line in left)
    if encounter is None:
        if is_hurt and stage.answers.toggle("rematch", "Keep for a rematch", "", ending != "won"):
            stage.draft.write(_rematch(stage, left, ending))
        return
    whole = replace(encounters.as_prepared(encounter), ending=ending)
    has_everyone = sum(line.count for line in left) == sum(line.count for line in whole.slots)
    if not left or (has_everyone and not is_hurt and fight.traps == whole.traps):
        stage.draft.write(whole)
    else:
        prepared = Prepared(slots=whole.slots, traps=whole.traps)
        stage.draft.write(replace(whole, slots=left, traps=fight.traps, prepared=prepared))


def _rematch(stage: CampaignStage, left: tuple[EncounterLine, ...], ending: Ending) -> Encounter:
    """A new encounter for the survivors of an unplanned fight."""
    campaign = stage.campaign
    name = f"Rematch: {encounters.slots_text(campaign, left)}"[: limits.NAME_LENGTH]
    order = campaign.last_order(Kind.ENCOUNTER) + 1
    return Encounter(id=new_id(), order=order, name=name, slots=left, ending=ending)


def _survivors(
    stage: CampaignStage, encounter: Encounter, ending: Ending
) -> tuple[EncounterLine, ...]:
    """Lines for all who could fight again, if any is an enemy. A victory leaves those who ran."""
    monsters = [who for who in stage.fight.turn_order if not (who.is_member or who.is_summoned)]
    ran = [who for who in monsters if who.seat.gone == "fled"]
    stayed = [who for who in monsters if who.standing]
    waves = [
        replace(encounters.slot_of(stage.campaign, group), wave=group.wave, squares=group.squares)
        for group in stage.running.reserves
    ]
    creatures, waves = (ran, []) if ending == "won" else ([*ran, *stayed], waves)
    creatures.sort(key=lambda who: who.seat.serial)
    lines = encounters.joined((), [*_lines(stage, encounter, creatures), *waves])
    return () if all(line.ally for line in lines) else tuple(lines)


def _lines(
    stage: CampaignStage, encounter: Encounter, creatures: list[Combatant]
) -> Iterator[EncounterLine]:
    """A line for each creature, rested but for its wounds, placed and hidden as its kind was."""
    campaign, fresh = stage.campaign, stage.campaign.game.catalogs[Kind.MONSTER].fresh
    posts: dict[str, list[EncounterLine]] = {}
    for line in encounter.slots:
        posts.setdefault(slot_monster(campaign, line).name, []).extend(
            replace(line, count=1, wave=0, squares=line.squares[n : n + 1])
            for n in range(line.count)
        )
    for who in creatures:
        saved: Any = who.saved()
        monster = replace(fresh(saved), wounds=saved.wounds)
        free = posts.get(monster.name)
        line = free.pop(0) if free else encounters.slot_of(campaign, MonsterGroup(monster=monster))
        yield encounters.with_monster(campaign, replace(line, ally=who.on_party_side), monster)


def mark_sprung(stage: CampaignStage) -> None:
    """Mark the trap that has just been sprung in its scene: the one named, or the fight's."""
    given, fight = stage.answers.given, stage.fight_record
    scene = stage.campaign.get(Scene, given.get(Kind.SCENE, ""))
    scene = scene or (scene_of(stage.campaign, fight) if fight else None)
    if scene is not None and not stage.is_try_out and given[Kind.TRAP] not in scene.sprung:
        stage.draft.write(replace(scene, sprung=(*scene.sprung, given[Kind.TRAP])))
