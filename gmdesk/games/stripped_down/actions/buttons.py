"""The actions that Combat and the sheet offer as buttons."""

from gmdesk.core.play.actions import ACTOR, ActionKey, PresetAction
from gmdesk.games.stripped_down.actions import attacks, casting
from gmdesk.games.stripped_down.actions.keys import StrippedAction
from gmdesk.games.stripped_down.engine import turn
from gmdesk.games.stripped_down.engine.fighter import Fighter
from gmdesk.games.stripped_down.records.creatures import Build


def buttons(who: Fighter, has_turns: bool) -> list[PresetAction]:
    build, about = who.saved(), {ACTOR: who.id}
    unused = {mode.hand for mode in turn.unused_weapons(who)}
    found = [
        PresetAction(
            ActionKey.ATTACK,
            about | {"weapon": mode.key},
            attacks.attack_label(who, mode),
            attacks.attack_detail(who, mode),
            spent=not who.stock[mode.index] if mode.counted else mode.hand not in unused,
        )
        for mode in attacks.arms(who)
        if mode.counted or not mode.thrown
    ]
    if casting.has_plain_buff(who):
        is_spent = build.buff.spent >= build.buff.uses
        answers = about | {"power": casting.BUFF}
        found.append(
            PresetAction(
                ActionKey.POWER, answers, casting.buff_label(who), build.buff.text, is_spent
            )
        )
    if build.derp.text or build.derp.specials:
        found.append(
            PresetAction(
                StrippedAction.DERP,
                about,
                f"Turn derp {'off' if build.derp.on else 'on'}",
                build.derp.text,
            )
        )
    if not has_turns:
        return found
    ticks = {
        turn.MOVE: f"Move {who.speed}",
        turn.SECONDARY: "Secondary action",
    }
    return found + [
        PresetAction(
            StrippedAction.TICK,
            about | {"tick": key},
            label,
            "Mark it as used this turn",
            bool(who.ticks.get(key)),
        )
        for key, label in ticks.items()
    ]


def suggestions(build: Build) -> list[PresetAction]:
    """A button for a derp that has been left on, which switches it off."""
    return (
        [PresetAction(StrippedAction.DERP, {ACTOR: build.id}, "Derp is on")]
        if build.derp.on
        else []
    )
