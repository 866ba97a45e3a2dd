"""A GM who does anything at all, and answers every question at random."""

from collections import Counter
from random import Random

from msgspec.structs import replace

from gmdesk.campaign.play import attempts
from gmdesk.campaign.play.actions.from_paper import cell_key
from gmdesk.core.play.actions import PresetAction
from gmdesk.core.play.questions import FAIL, PASS, ChoiceQuestion, TargetQuestion
from gmdesk.core.records.kinds import Kind

TEXTS = (
    *("0", "1", "2", "3", "4", "9", "20", "7!", "1d6", "2d6+1", "15 2"),
    *("1 round", "10 min", "7 h", "on fire 2", "blessed 1 min +1 hit -9 armor -3 damage"),
    *("asleep 2", "burning 2 1d4 damage", "held save STR 12"),
    *("", "-1", "99999", "Ёж <b>"),
)
COMMON = ("next-turn", "whole-turn", "damage")


class Whim:
    def __init__(self, table, seed):
        self.table = table
        self.random = Random(seed)
        self.done = Counter()
        self.armed = None

    def step(self):
        """Try things until one is finished, and give that attempt, not yet committed."""
        while True:
            tried = self._answered(self._offer())
            if tried is not None:
                self.done[tried.request.action.key] += 1
                self.armed = tried.stage.follow_up
                return tried

    def _offer(self):
        """What is armed, owed or on a button, or else any action, with the least used favoured."""
        random, stage, game = self.random, self.table.stage, self.table.campaign.game
        suggestions = game.suggestions
        fewest = min(self.done[key] for key in attempts.actions_of(game))
        groups = [
            (5, [self.armed] if self.armed else []),
            (4, [offer for offers in attempts.due(stage) for offer in offers]),
            (1, [offer for hero in stage.campaign.party for offer in suggestions(hero)]),
            (2, [offer for who in stage.everyone for offer in game.all_buttons(stage.fight, who)]),
            (2, [PresetAction(key) for key in COMMON]),
            (3, [PresetAction(key) for key in attempts.actions_of(game)]),
            (
                4,
                [
                    PresetAction(key)
                    for key in attempts.actions_of(game)
                    if self.done[key] == fewest
                ],
            ),
        ]
        [offers] = random.choices([g for _, g in groups], [w * bool(g) for w, g in groups])
        offer = random.choice(offers)
        if offer.action == "tally":
            cells = [
                cell_key(who.id, each.label) for who in stage.heroes for each in game.paper_columns
            ]
            return PresetAction(
                "tally", {key: random.choice(TEXTS) for key in cells if self._odds(0.1)}
            )
        return offer

    def _answered(self, offer):
        campaign = self.table.campaign
        action, answers = attempts.actions_of(campaign.game)[offer.action], dict(offer.answers)
        request = attempts.Request(action, roll_the_rest=True, seed=str(self.random.random()))
        question, fiddled = None, False
        for _ in range(25):
            tried = attempts.attempt(campaign, replace(request, answers=dict(answers)))
            if tried.finished and (fiddled or self._odds(0.6)):
                return tried
            if tried.finished:
                answers |= self._fiddle(tried.answers)
                fiddled = True
                continue
            assert tried.error or tried.answers.question, f"{action.key} stalls"
            question = tried.answers.question or question  # after an error, answer it again
            if question is None:
                return None
            answers[question.key] = self._answer(question)
        return None

    def _answer(self, question):
        random, game = self.random, self.table.campaign.game
        if question.default is not None and self._odds(0.4):
            return question.default
        if isinstance(question, ChoiceQuestion):
            return random.choice(question.options).value
        if isinstance(question, TargetQuestion):
            most = min(question.most, len(question.candidates))
            return " ".join(random.sample(question.candidates, random.randint(1, most)))
        if question.key == "line-up":
            named = [monster.name for monster in self.table.campaign.usable(Kind.MONSTER)]
            line = random.choice(
                [
                    game.example_lineup(game.default_rules),
                    game.improvised,
                    *random.choices(named, k=3),
                ]
            )
            return line + random.choice(["", "", " hidden", " ally", " @12"])
        return random.choice(TEXTS)

    def _fiddle(self, script):
        """Turn some switches, and overrule some rolls."""
        random = self.random
        switches = {
            each.key: random.choice([option.value for option in each.options] or ["-3", "2"])
            for each in script.switches
            if self._odds(0.4)
        }
        verdicts = {
            r.verdict_key: random.choice([PASS, FAIL]) for r in script.rolls if self._odds(0.2)
        }
        return switches | verdicts

    def _odds(self, chance):
        return self.random.random() < chance
