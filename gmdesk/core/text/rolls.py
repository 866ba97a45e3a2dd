"""Finds the dice and the checks in a sentence, such as "2d6+1" and "Physical + DEX, DC 15".

What they mean is for others to say: `read_dice` for the dice, and the game for a check's words.
"""

import re

from msgspec import Struct

_DIE = r"\d{0,3}[dD](?:\d{1,4}|%(?!%))"
_TIMES = r"(?: ?[*x\u00d7] ?\d{1,4})?"
# A minus with a space on only one side is a dash or a sign, and not part of the sum.
_MORE = rf"(?: ?\+ ?|[-\u2212]| [-\u2212] )(?:{_DIE}|\d{{1,4}}){_TIMES}"
DICE_IN_TEXT = re.compile(rf"(?<![\w/\\]){_DIE}{_TIMES}(?:{_MORE}){{0,9}}(?![\w/\\]|[.,]\d)")

_WORD = r"[A-Za-z]{3,20}"
_PAIR = rf"{_WORD} ?\+ ?{_WORD}"
_NAME = r"[A-Z][A-Za-z]{2,19}"
_NOUN = r" (?:check|save|roll|test)"
_DC = r"DC ?\d{1,3}"
_DC_AFTER = rf"(?: \({_DC}\)|,? (?:at |against |vs\.? )?{_DC})"
_CHECK = (
    rf"\b(?:(?:{_PAIR}(?:{_NOUN})?|{_NAME}{_NOUN}){_DC_AFTER}"
    rf"|{_DC}(?:,? {_PAIR}| {_NAME})(?:{_NOUN})?"
    rf"|(?:{_PAIR}|[A-Z][a-z]{{2,20}}){_NOUN})(?!\w)"
)
_ROLL = re.compile(f"(?P<dice>{DICE_IN_TEXT.pattern})|{_CHECK}")
_SIGN_OF_A_ROLL = re.compile(rf"[dD][\d%]|DC|{_NOUN}")


class TextDice(Struct, frozen=True):
    """Dice that stand in a text."""

    text: str


class TextCheck(Struct, frozen=True):
    """What may be a check that stands in a text."""

    text: str

    @property
    def words(self) -> set[str]:
        return set(re.findall(_WORD, self.text.lower()))

    @property
    def dc(self) -> str:
        return "".join(filter(str.isdigit, self.text))


def split_at_rolls(text: str) -> list[tuple[str, TextDice | TextCheck | None]]:
    """A text in pieces, each with the roll that it is, if it is one."""
    pieces: list[tuple[str, TextDice | TextCheck | None]] = []
    end = 0
    for found in _ROLL.finditer(text) if _SIGN_OF_A_ROLL.search(text) else ():
        roll = TextDice(found[0]) if found["dice"] else TextCheck(found[0])
        pieces += [(text[end : found.start()], None), (found[0], roll)]
        end = found.end()
    pieces.append((text[end:], None))
    return [piece for piece in pieces if piece[0]]
