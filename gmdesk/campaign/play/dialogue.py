"""One action being put to the GM: the answers so far, what is being typed, and its preview."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from gmdesk.campaign.play.attempts import Attempt, Request, attempt
from gmdesk.core.engine.combatant import Combatant
from gmdesk.core.game import CampaignView
from gmdesk.core.play.actions import ACTOR, SEVERAL, Scope
from gmdesk.core.play.questions import (
    YES,
    ChoiceQuestion,
    Option,
    Question,
    Roll,
    Switch,
    TargetQuestion,
    TextQuestion,
)
from gmdesk.core.records.kinds import Kind
from gmdesk.core.text.names import fold, holds, nearest

_DIGIT_KEYS = 9
_LABEL = re.compile(r"\d*[^\d\s,]")


class Dialogue:
    """An action being asked. `settled` has the answers given, and `shown` adds what is typed."""

    options: list[tuple[str, Option]]  # those that fit what is typed, each with its key
    picked: list[str]  # the targets typed so far
    highlighted: str
    foreseen: list[Switch]  # those that the damage still to be rolled could bring

    def __init__(self, campaign: CampaignView, request: Request, selected: str = "") -> None:
        self._campaign = campaign
        self._selected = selected  # proposed as a target where the rules propose none
        self._listed: dict[Kind, list[tuple[str, Option]]] = {}
        self._settle(request)

    @property
    def question(self) -> Question | None:
        """The question being asked, or None when only rolls or the go-ahead are left."""
        return self.settled.answers.question

    @property
    def is_instant(self) -> bool:
        """Whether there is nothing to ask, roll or show."""
        script = self.settled.answers
        # Monsters' initiative is not held up for review; it can be retyped in the order.
        has_rolls = script.rolls and self.request.action.scope not in (Scope.START, Scope.FIGHT)
        return self.settled.finished and not (has_rolls or script.needs_review or script.warnings)

    @property
    def awaits_go_ahead(self) -> bool:
        return self.question is None and self.shown.finished

    @property
    def switches(self) -> list[Switch]:
        """The options to offer, with those of the specials that a hit's damage may set off."""
        shown = self.shown.answers.switches
        keys = {each.key for each in shown}
        return [*shown, *(each for each in self.foreseen if each.key not in keys)]

    @property
    def awaited_damage(self) -> Roll | None:
        """The roll that is waited for, if it is the damage of an attack that has hit."""
        rolls = self.settled.answers.rolls
        waiting = next((roll for roll in rolls if roll.total is None), None)
        has_hit = any(roll.is_attack and roll.passed for roll in rolls)
        return waiting if has_hit and waiting and waiting.needs is None else None

    @property
    def problem(self) -> str:
        return self._problem or self.shown.error

    def reload(self) -> None:
        """Run the action again, after the campaign has changed underneath it."""
        typed = self.typed
        self._settle(self.request)
        self.type(typed, may_advance=False)

    # Typing.

    def type(self, text: str, may_advance: bool = True) -> None:
        """Take what is typed so far. A key that can mean only one thing answers at once."""
        self.typed, self._problem = text, ""
        question, word = self.question, fold(text).strip()
        self.options, self.picked = self._all_options(), []
        if may_advance and word == "+" and self.can_take_several():
            self.typed = ""
            self.set(SEVERAL, YES)
        elif isinstance(question, TextQuestion):
            if question.lists is None:
                self.options = [each for each in self.options if holds(each[1].label, word.split())]
            self.highlighted = ""
            self._preview()
        elif may_advance and self._skips_the_target(word):
            self.answer(self.highlighted)
            if self.question is not question:
                self.type(text)
        elif isinstance(question, TargetQuestion) and word:
            self._type_labels(question, word, may_advance)
        elif isinstance(question, ChoiceQuestion) and word:
            self._type_choice(word, may_advance)
        else:
            self._preview()

    def can_take_several(self) -> bool:
        has_switch = any(switch.key == SEVERAL for switch in self.settled.answers.switches)
        return has_switch and isinstance(self.question, TargetQuestion)

    def _skips_the_target(self, word: str) -> bool:
        """Whether this is a number meant for the next question, and not a label."""
        is_number = word[:1].isdigit() or word[:1] == "="
        is_label = any(key.startswith(word[:1]) for key, _ in self.options)
        is_target = isinstance(self.question, TargetQuestion)
        return is_target and is_number and not is_label and bool(self.highlighted)

    def _type_labels(self, question: TargetQuestion, word: str, may_advance: bool) -> None:
        ids = {key.lower(): option.value for key, option in self.options}
        labels = _LABEL.findall(word)
        if unknown := [label for label in labels if label not in ids]:
            self._problem = f"No one to choose here has the label “{unknown[0]}”."
        self.picked = list(dict.fromkeys(ids[label] for label in labels if label in ids))
        self.highlighted = self.picked[-1] if self.picked else ""
        if may_advance and not unknown and len(self.picked) == question.most:
            self.answer(" ".join(self.picked))
        else:
            self._preview()

    def _type_choice(self, word: str, may_advance: bool) -> None:
        """Narrow the options to those that fit, or answer at once for an option's key."""
        everything, words = self.options, word.split()
        keyed = next((option for key, option in everything if key == word[0]), None)
        if keyed and may_advance and self._is_key_first(word) and not self._starts_a_name(word):
            rest = self.typed.lstrip()[1:]
            self.answer(keyed.value)
            if rest and not self.shown.error:
                self.type(rest)
            return
        self.options = [
            (key, option)
            for key, option in everything
            if key == word or holds(f"{option.label} {option.detail}", words)
        ]
        self.options.sort(key=lambda pair: not fold(pair[1].label).startswith(word))
        if not self.options:
            near = nearest(word, (option.label for _, option in everything))
            self._problem = f"Nothing matches “{self.typed}”" + (
                f"; did you mean {near}?" if near else "."
            )
        self.options.sort(key=lambda pair: pair[0] != word)
        self.highlighted = self.options[0][1].value if self.options else ""
        self._preview()

    def _starts_a_name(self, word: str) -> bool:
        """Whether a word of some option's name starts so. A lone letter, as in "(A)", is none."""
        names = (fold(option.label) for _, option in self.options)
        start = re.compile(rf"\b(?=[^\W\d]{{2}}){re.escape(word)}")
        return any(start.search(name) for name in names)

    def _is_key_first(self, word: str) -> bool:
        """Whether all after the first letter was typed for the next question."""
        return len(word) == 1 or (len(word) == 2 and self._starts_a_name(word[0]))

    def _all_options(self) -> list[tuple[str, Option]]:
        question, stage = self.question, self.settled.stage
        if isinstance(question, TargetQuestion):
            present = {who.id: who for who in stage.everyone}
            candidates = [present[each] for each in question.candidates if each in present]
            proposed = present.get(question.default or "")
            if proposed and self.request.action.scope is Scope.TURN:  # its side comes first
                candidates.sort(key=lambda who: who.on_party_side != proposed.on_party_side)
            return [(who.seat.label, Option(who.id, who.name, _state(who))) for who in candidates]
        if isinstance(question, TextQuestion) and question.lists:
            return self._entries(question.lists)
        if isinstance(question, TextQuestion):
            return [("", option) for option in question.options]
        options = question.options if isinstance(question, ChoiceQuestion) else ()
        has_digit_keys = len(options) <= _DIGIT_KEYS
        keys = [str(n) if has_digit_keys else "" for n in range(1, len(options) + 1)]
        return [
            (option.value.lower() if _is_letter(option.value) else key, option)
            for key, option in zip(keys, options, strict=True)
        ]

    def _entries(self, kind: Kind) -> list[tuple[str, Option]]:
        """The campaign's entries of one kind, in alphabetical order."""
        if kind not in self._listed:
            tags = {each.name: ", ".join(each.tags) for each in self._campaign.usable(kind)}
            names = sorted(tags, key=str.casefold)
            self._listed[kind] = [("", Option(name, name, tags[name])) for name in names]
        return self._listed[kind]

    def highlight(self, value: str) -> None:
        self.highlighted = value
        self._preview()

    def pick(self, value: str) -> None:
        """Take a click on an option or a combatant. Where many can be chosen, it toggles one."""
        question = self.question
        labels = {option.value: key for key, option in self.options}
        if value not in labels:
            return
        if isinstance(question, TargetQuestion) and question.most > 1:
            picked = [each for each in self.picked if each != value]
            if value not in self.picked:
                picked.append(value)
            self.type(" ".join(labels[each] for each in picked))
        elif isinstance(question, TextQuestion) and question.lists:
            self.type(_with_one_more(self.typed, value))
        else:
            self.answer(value)

    # Going on and going back.

    def enter(self) -> Attempt | None:
        """Take the next step. Gives the attempt once it should be committed."""
        if self.problem and (self.typed or self.question is None):
            return None
        if self.question is None:
            return self._enter_rolls()
        value = self._value()
        if value is None:
            self._problem = "Type an answer first." if not self.options else "Choose one first."
            return None
        was_seen = self.shown.finished
        self.answer(value)
        is_blind = self.request.action.rolls_itself and not was_seen
        return self.settled if self.settled.finished and not (is_blind or self.problem) else None

    def _enter_rolls(self) -> Attempt | None:
        if self.shown.finished:
            return self.shown
        if self.typed.strip():
            self._settle(replace(self.request, answers=self.shown.answers.given))
        else:
            self._settle(replace(self.request, roll_the_rest=True))
        return None

    def answer(self, value: str) -> None:
        assert self.question is not None
        request = self._with({self.question.key: value})
        tried = attempt(self._campaign, request)
        if tried.error:
            self.shown = tried
        else:
            self._settle(request, tried)

    def back(self) -> None:
        """Take back the rolls, or else the last answer."""
        script, answers = self.settled.answers, self.request.answers
        rolled = {
            key for roll in script.rolls for key in (roll.key, roll.verdict_key)
        } & answers.keys()
        if not (rolled or self.request.roll_the_rest):
            rolled = {question.key for question in script.asked[-1:]}
        kept = {key: value for key, value in answers.items() if key not in rolled}
        self._settle(replace(self.request, answers=kept, roll_the_rest=False))

    # Options and overruling.

    def step(self, switch: Switch, by: int = 1) -> None:
        values = [option.value for option in switch.options]
        if values:
            self.set(switch.key, values[(values.index(switch.value) + by) % len(values)])
        else:
            self.set(switch.key, str(max(-99, min(99, int(switch.value) + by))))

    def overrule(self, roll: Roll, verdict: str) -> None:
        """Force a roll to pass or fail. The same verdict again takes that back."""
        is_given = self.request.answers.get(roll.verdict_key) == verdict
        self.set(roll.verdict_key, "" if is_given else verdict)

    def set(self, key: str, value: str) -> None:
        """Give an answer that no question is waiting for: a switch or a verdict."""
        typed, highlighted = self.typed, self.highlighted
        self._settle(self._with({key: value}))
        self.highlighted = highlighted or self.highlighted
        self.type(typed, may_advance=False)

    def correct(self, roll: Roll, text: str) -> None:
        """Change one roll of the preview, keeping those that were typed."""
        typed = self.shown.answers.given if self.question is None else self.request.answers
        request = replace(self.request, answers={**typed, roll.key: text.replace(" ", "")})
        tried = attempt(self._campaign, request)
        if tried.error:
            self._problem = tried.error
        else:
            self._settle(request, tried)

    def _with(self, answers: Mapping[str, str]) -> Request:
        return replace(self.request, answers={**self.request.answers, **answers})

    def _settle(self, request: Request, tried: Attempt | None = None) -> None:
        self.request = request
        self.settled = self.shown = tried or attempt(self._campaign, request)
        self.typed = self._problem = self.highlighted = ""
        self.foreseen = []
        if damage := self.awaited_damage:
            highest = self._with({damage.key: str(damage.faces[-1])})
            self.foreseen = attempt(self._campaign, highest).answers.switches
        self.options, self.picked = self._all_options(), []
        question, values = self.question, [option.value for _, option in self.options]
        if question is not None and question.default is not None:
            self.highlighted = question.default if question.default in values else ""
        elif (
            values
            and not isinstance(question, TextQuestion)
            and not self._needs_a_deliberate_target()
        ):
            self.highlighted = self._selected if self._selected in values else values[0]
        self._preview()

    def _needs_a_deliberate_target(self) -> bool:
        """Whether the selected combatant is acting, and so must not be the default target."""
        question = self.question
        is_turn = self.request.action.scope is Scope.TURN
        return is_turn and isinstance(question, TargetQuestion) and question.key != ACTOR

    def _value(self) -> str | None:
        """What Enter would answer."""
        question = self.question
        assert question is not None
        if isinstance(question, TextQuestion) and question.lists and self.highlighted:
            return _with_one_more(self.typed, self.highlighted)
        if isinstance(question, TextQuestion):
            return self.highlighted or (self.typed if self.typed.strip() else question.default)
        return (
            " ".join(self.picked) or self.highlighted or (None if self.typed else question.default)
        )

    def _preview(self) -> None:
        question = self.question
        self.shown = self.settled
        if question is None and self.typed.strip():
            self.shown = attempt(self._campaign, replace(self.request, typed_rolls=self.typed))
        elif question is not None and (value := self._value()):
            self.shown = attempt(self._campaign, self._with({question.key: value}))


def _with_one_more(typed: str, name: str) -> str:
    """A typed list with one more of an entry: "Orc, Troll" and Orc give "2 Orc, Troll"."""
    found = re.search(rf"(?:^|(?<=, ))(?:(\d{{1,3}}) )?{re.escape(name)}(?=,|$)", typed)
    if found is None:
        return ", ".join(filter(None, [typed.strip(" ,"), name]))
    return f"{typed[: found.start()]}{int(found[1] or 1) + 1} {name}{typed[found.end() :]}"


def _state(who: Combatant) -> str:
    if who.dead or not who.standing:
        return who.seat.gone or ("dead" if who.dead else "down")
    return who.seat.gone or ("hurt" if who.wounds else "")


def _is_letter(value: str) -> bool:
    return len(value) == 1 and value.isalpha()
