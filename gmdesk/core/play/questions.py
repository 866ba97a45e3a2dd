"""What an action can ask of the GM. Every answer is text, kept under the question's key."""

from msgspec import Struct

from gmdesk.core.engine.dice import D66, Parts
from gmdesk.core.records.kinds import Kind
from gmdesk.core.text.wording import counted


class Option(Struct, frozen=True):
    value: str
    label: str
    detail: str = ""
    cost: str = ""
    too_dear: bool = False


class Question(Struct, frozen=True):
    key: str
    prompt: str
    default: str | None = None  # what Enter alone answers


class TextQuestion(Question, frozen=True):
    example: str = ""
    about: str = ""  # the id of the combatant that it concerns
    options: tuple[Option, ...] = ()  # whole answers that can be picked
    numbers: tuple[int, ...] = ()  # whole answers that can be clicked
    lists: Kind | None = None  # the answer counts entries of this kind: "3 Orc, Troll"


class ChoiceQuestion(Question, frozen=True):
    options: tuple[Option, ...] = ()


class TargetQuestion(Question, frozen=True):
    """A question that is answered by combatants' ids, with spaces between."""

    candidates: tuple[str, ...] = ()
    most: int = 1


class Reach(Struct, frozen=True):
    """How far the action being asked about goes on a grid."""

    origin: str
    squares: int | None  # None has no limit
    blast: int = 0


class Switch(Struct, frozen=True):
    """An option that never holds an action up. Its hotkey steps through its options."""

    key: str
    label: str
    hotkey: str
    value: str
    options: tuple[Option, ...] = ()  # none for a number that + and - step


YES, NO = "yes", "no"
YES_OR_NO = (Option(NO, "Off"), Option(YES, "On"))
PASS, FAIL = "pass", "fail"
HOURS_OF_REST = tuple(Option(f"{hours} h", counted(hours, "hour")) for hours in (1, 2, 4, 6, 8, 12))


class Roll(Struct, frozen=True):
    """A roll that an action makes or waits for, or an amount that the GM may change."""

    key: str
    title: str
    dice: str  # "d20", "2d4"; empty for an amount
    parts: Parts = ()
    against: str = ""  # "AC 11"
    needs: int | None = None  # the lowest face that succeeds; 21 if none does
    face: int | None = None
    total: int | None = None  # None until it is rolled
    passed: bool | None = None
    overruled: bool = False
    is_attack: bool = False

    @property
    def verdict_key(self) -> str:
        """The key of the answer, PASS or FAIL, that overrules this roll."""
        return f"{self.key} verdict"

    @property
    def faces(self) -> list[int]:
        """Everything that its dice can show."""
        if not self.dice:
            return []
        if self.dice == f"d{D66}":
            return [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]
        count, _, sides = self.dice.partition("d")
        return list(range(int(count or 1), int(count or 1) * int(sides) + 1))

    @property
    def odds(self) -> str:
        return "" if self.needs is None else odds_text(self.needs)

    @property
    def sum_text(self) -> str:
        """The roll as a sum, "14+6+2 = 22 vs AC 11", with the dice for a face not yet known."""
        bonuses = "".join(f"{value:+}" for _, value in self.parts if value)
        if self.total is None:
            shown = self.dice + bonuses
        elif self.face is None or (self.against and not bonuses):
            shown = str(self.total)
        elif not bonuses:
            shown = f"{self.dice} = {self.total}"
        else:
            shown = f"{self.face}{bonuses} = {self.total}"
        return f"{shown} vs {self.against}" if self.against else shown


def odds_text(needs: int) -> str:
    if needs > 20:
        return "out of reach"
    return f"needs {needs}+ ({(21 - needs) * 5}%)" if needs > 1 else "cannot fail"
