"""Playing a fight in the tracker by accepting whatever it proposes."""

from gmdesk.campaign.play import attempts
from gmdesk.core.engine.simulated_fight import STALEMATE_ROUNDS
from gmdesk.core.play.actions import ActionKey


def accept(campaign, key, answers=None, rolls="", seed=None):
    """Run an action, taking each question's default and rolling what is not typed."""
    answers, action = dict(answers or {}), attempts.actions_of(campaign.game)[key]
    for _question in range(20):
        request = attempts.Request(action, answers, rolls, True, **({"seed": seed} if seed else {}))
        tried = attempts.attempt(campaign, request)
        if tried.answers.question is None:
            break
        answers[tried.answers.question.key] = tried.answers.question.default
    attempts.commit(campaign, tried)
    return tried


def start(table, encounter, seed, action=ActionKey.START):
    accept(table.campaign, action, {"encounter": encounter.id}, seed=f"{seed} start")
    if not table.stage.fight.round:
        accept(table.campaign, ActionKey.INITIATIVE, seed=f"{seed} initiative")


def settle(table, seed):
    """Take the first way out of all that is due: survival checks, deaths and waves."""
    for count in range(50):
        due = attempts.due(table.stage)
        if not due:
            return
        accept(table.campaign, due[0][0].action, due[0][0].answers, seed=f"{seed} due {count}")


def play_out(table, seed):
    """Play the running fight to its end, and give the engine as that leaves it."""
    for turn in range(STALEMATE_ROUNDS * len(table.stage.fight.turn_order)):
        if table.stage.fight.is_decided():
            break
        if table.stage.active.standing and not table.stage.active.loses_turns:
            alone = {"group": "alone"}
            done = accept(table.campaign, ActionKey.WHOLE_TURN, alone, seed=f"{seed} {turn}")
            if trap := done.stage.follow_up:
                victim = {"target": done.stage.active.id}
                accept(table.campaign, trap.action, {**trap.answers, **victim}, seed=f"{seed} trap")
        settle(table, f"{seed} {turn}")
        if not table.stage.fight.is_decided():
            accept(table.campaign, ActionKey.NEXT_TURN, seed=f"{seed} {turn} next")
            settle(table, f"{seed} {turn} next")
    return table.stage.fight
