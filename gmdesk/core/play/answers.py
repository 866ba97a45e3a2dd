"""The GM's answers so far, standing in for dice and for every other choice.

An action runs against a script. When the script lacks an answer it says what it needs, the GM
gives it, and the action runs again from the start.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from gmdesk.core import limits
from gmdesk.core.engine.dice import D66, Dice, Parts, Roller, margin_of
from gmdesk.core.errors import UserError
from gmdesk.core.play.questions import (
    NO,
    PASS,
    YES,
    YES_OR_NO,
    ChoiceQuestion,
    Option,
    Question,
    Reach,
    Roll,
    Switch,
    TextQuestion,
)
from gmdesk.core.records.fights import LogLine
from gmdesk.core.records.kinds import Kind

_TYPED_ROLL = re.compile(r"=\s*-?\d+|\*\s*\d+|[^\s,]+")
_NUMBER = re.compile(r"[+-]?\d{1,6}")
_MOST_OPEN_ROLLS, _MOST_NUMBERS = 40, 30
_SPARE_HOTKEYS = "XCQJK"  # for the switches of specials; no action uses them
_PLAIN_ROLL = Roll("", "Roll", "")


class Unanswered(Exception):  # noqa: N818 - a signal, not an error
    """The action cannot go on until the GM says more."""


def read_number(text: str, least: int, most: int, what: str) -> int:
    if not _NUMBER.fullmatch(text.strip()) or not least <= int(text) <= most:
        raise UserError(f"{what} is a whole number from {least} to {most:,}, not “{text}”.")
    return int(text)


class Answers(Dice):
    """The GM's answers so far, and a note of every question, roll and warning that they meet."""

    def __init__(
        self,
        answers: Mapping[str, str] | None = None,
        typed_rolls: str = "",
        seed: str = "",
        rolls_itself: bool = False,
    ) -> None:
        self.given = dict(answers or {})
        self.asked: list[Question] = []
        self.question: Question | None = None
        self.switches: list[Switch] = []
        self.rolls: list[Roll] = []
        self.warnings: list[str] = []
        self.needs_review = False
        self.takes_defaults = False  # choices become switches, and no usual answer is asked for

        self.step = ""  # where this stands in a longer deed: "shot 2 of 3"
        self.reach: Reach | None = None
        self.log: list[LogLine] = []
        self.sure_lines: int | None = None  # log lines from before the first roll not yet made
        self.unused = [each.replace(" ", "") for each in _TYPED_ROLL.findall(typed_rolls)]
        self.seed = seed
        self._rolls_itself = rolls_itself
        self._unasked = False
        self._seen: Counter[str] = Counter()
        self._next_roll = _PLAIN_ROLL

    @property
    def waiting(self) -> bool:
        """Whether a roll is still to be made. What follows it is only a guess."""
        return self.sure_lines is not None

    # Choices.

    def answer(self, question: Question) -> str:
        if question.key not in self.given:
            self.question = None if self.waiting else question
            raise Unanswered
        self.asked.append(question)
        return self.given[question.key]

    def text(
        self,
        key: str,
        prompt: str,
        example: str = "",
        default: str | None = None,
        about: str = "",
        options: Sequence[Option] = (),
        numbers: Sequence[int] = (),
        lists: Kind | None = None,
    ) -> str:
        """Ask for a line of text. The GM may pick an option or a number in place of typing."""
        if self.takes_defaults and default is not None and key not in self.given:
            return default
        typed = self.answer(
            TextQuestion(
                key, prompt, default, example, about, tuple(options), tuple(numbers), lists
            )
        ).strip()
        if len(typed) > limits.LINE_LENGTH:
            raise UserError(f"A line is at most {limits.LINE_LENGTH:,} characters.")
        return typed

    def name(self, key: str, prompt: str, default: str) -> str:
        typed = self.text(key, prompt, default=default) or default
        if len(typed) > limits.NAME_LENGTH:
            raise UserError(f"A name is at most {limits.NAME_LENGTH} characters.")
        return typed

    def number(
        self,
        key: str,
        prompt: str,
        least: int,
        most: int,
        default: int | None = None,
        usual: Sequence[int] = (),
    ) -> int:
        """Ask for a whole number. The usual ones, or else the lowest, can be clicked."""
        numbers = usual or range(least, most + 1)[:_MOST_NUMBERS]
        shown_default = None if default is None else str(default)
        typed = self.text(key, prompt, default=shown_default, numbers=numbers)
        return read_number(typed, least, most, "That")

    def choose(
        self, key: str, prompt: str, options: Sequence[Option], default: str | None = None
    ) -> str:
        """Ask for one of the options. A lone one is just taken, unless it is the default."""
        if len(options) == 1 and default is None and key not in self.given:
            return options[0].value
        if self.takes_defaults:
            return self.pick(
                key, prompt, self._spare_hotkey(), options, default or options[0].value
            )
        chosen = self.answer(ChoiceQuestion(key, prompt, default, tuple(options)))
        if all(option.value != chosen for option in options):
            raise UserError("That choice is no longer there.")
        return chosen

    def pick(
        self, key: str, label: str, hotkey: str, options: Sequence[Option], default: str
    ) -> str:
        """Offer a switch between options. It has a default, so it never holds the action up."""
        chosen = self.given.get(key, default)
        if all(option.value != chosen for option in options):
            chosen = default
        if len(options) > 1:
            self._offer(Switch(key, label, hotkey, chosen, tuple(options)))
        return chosen

    def toggle(self, key: str, label: str, hotkey: str, default: bool = False) -> bool:
        return self.pick(key, label, hotkey, YES_OR_NO, YES if default else NO) == YES

    def confirm_weapon(self, names: dict[str, str], proposed: str) -> str:
        options = [Option(key, name) for key, name in names.items()]
        return self.pick("weapon", "", "W", options, proposed)

    def one_off(self) -> int:
        """A bonus or penalty that the GM gives this once."""
        value = read_number(self.given.get("one-off", "0"), -99, 99, "A modifier")
        self._offer(Switch("one-off", "One-off", "", str(value)))
        return value

    def _offer(self, switch: Switch) -> None:
        if all(known.key != switch.key for known in self.switches):
            self.switches.append(switch)

    def warn(self, text: str) -> None:
        """Warn the GM of a broken rule, or remind them of one. The action goes ahead."""
        if text not in self.warnings and not self.waiting:
            self.warnings.append(text)

    def review(self) -> None:
        """Show the result before it is committed, even if there was nothing to ask."""
        self.needs_review = True

    # Dice.

    @contextmanager
    def unasked(self) -> Iterator[None]:
        """Make the rolls in this block for the GM, who can still change them."""
        before, self._unasked = self._unasked, True
        try:
            yield
        finally:
            self._unasked = before

    def explain(self, title: str, parts: Parts, against: str, is_attack: bool = False) -> None:
        self._next_roll = Roll("", title or "Roll", "", parts, against, is_attack=is_attack)

    def last_roll_text(self) -> str:
        last = next(roll for roll in reversed(self.rolls) if roll.dice)
        return last.sum_text + (", overruled" if last.overruled else "")

    def roll(self, count: int, sides: int, bonus: int) -> int:
        if not count:
            return bonus
        roll = self._made(self._described(count, sides), count, sides, bonus)
        self._keep(roll)
        return count + bonus if roll.total is None else roll.total

    def check(self, bonus: int, needed: int, naturals: bool) -> int:
        roll = replace(self._described(1, 20), needs=lowest_face(bonus, needed, naturals))
        verdict = self.given.get(roll.verdict_key)
        roll = self._made(roll, 1, 20, bonus, ruled=bool(verdict))
        if roll.total is None:
            self._keep(roll)
            return -1
        margin = margin_of(roll.total - bonus, bonus, needed, naturals)
        overruled = bool(verdict) and (verdict == PASS) != (margin >= 0)
        if overruled:
            margin = 0 if verdict == PASS else -1
        elif verdict and roll.key not in self.given:
            margin = min(margin, 0)  # a bare "it hits" is a plain hit
        self._keep(replace(roll, passed=margin >= 0, overruled=overruled))
        return margin

    def confirm_amount(self, title: str, amount: int) -> int:
        if self.waiting:
            return amount
        key = self._key(title)
        if self.unused and self.unused[0].startswith("*"):
            self.given[key] = self.unused.pop(0)
        typed = self.given.get(key, "").lstrip("*=")
        total = read_number(typed, 0, limits.AMOUNT, "Damage") if typed else amount
        self.rolls.append(Roll(key, title, "", total=total, overruled=total != amount))
        return total

    def allows(self, title: str) -> bool:
        if self.waiting:  # it may only be a guess that it fires
            return True
        return self.toggle(self._key(title), title, self._spare_hotkey(), default=True)

    def confirm_choice(self, title: str, names: list[str]) -> int:
        if self.waiting:
            return 0
        options = [Option(str(place), name) for place, name in enumerate(names)]
        return int(self.pick(self._key(title), title, self._spare_hotkey(), options, "0"))

    def _spare_hotkey(self) -> str:
        taken = {switch.hotkey for switch in self.switches}
        return next((key for key in _SPARE_HOTKEYS if key not in taken), "")

    def _key(self, title: str) -> str:
        self._seen[title] += 1
        return f"{title} #{self._seen[title]}"

    def _described(self, count: int, sides: int) -> Roll:
        roll, self._next_roll = self._next_roll, _PLAIN_ROLL
        dice = f"d{sides}" if count == 1 and sides in (20, D66) else f"{count}d{sides}"
        return replace(roll, key=self._key(roll.title), dice=dice)

    def _made(self, roll: Roll, count: int, sides: int, bonus: int, ruled: bool = False) -> Roll:
        """The roll with its result: typed, or else rolled if that is wanted, or else left open."""
        if roll.key not in self.given and self.unused and not self._unasked:
            self.given[roll.key] = self.unused.pop(0)
        typed = self.given.get(roll.key, "")
        if typed:
            try:
                face, total = _read_roll(typed, roll.dice, count, sides, bonus)
            except UserError:
                self.rolls.append(roll)
                raise
            return replace(roll, face=face, total=total)
        if self._rolls_itself or self._unasked or ruled:
            face = Roller(self.seed + roll.key).roll(count, sides, 0)
            return replace(roll, face=face, total=face + bonus)
        return roll

    def _keep(self, roll: Roll) -> None:
        self.rolls.append(roll)
        if roll.total is not None:
            return
        if self.sure_lines is None:
            self.sure_lines = len(self.log)
        if sum(each.total is None for each in self.rolls) >= _MOST_OPEN_ROLLS:
            raise Unanswered


def lowest_face(bonus: int, needed: int, naturals: bool = False) -> int:
    """The lowest d20 that succeeds, or 21."""
    return next(
        (face for face in range(1, 21) if margin_of(face, bonus, needed, naturals) >= 0), 21
    )


def _read_roll(typed: str, dice: str, count: int, sides: int, bonus: int) -> tuple[int | None, int]:
    if typed.startswith("="):
        return None, read_number(typed[1:], -99, limits.AMOUNT, "A total")
    if not _NUMBER.fullmatch(typed):
        raise UserError(f"“{typed}” is not a roll; type what the dice show, or =22 for a total.")
    least, most = count * (11 if sides == D66 else 1), count * sides
    if (count, sides) == (1, D66) and not re.fullmatch("[1-6]{2}", typed):
        raise UserError("A d66 is two digits from 1 to 6: the tens, then the units.")
    if not least <= int(typed) <= most:
        raise UserError(f"{dice} shows {least} to {most}. For a total of {typed}, type ={typed}.")
    return int(typed), int(typed) + bonus
