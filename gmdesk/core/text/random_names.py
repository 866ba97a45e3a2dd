"""Names for characters made in one click."""

from random import Random

_STARTS = "Al Bel Cor Dag Ed Fen Gar Hal Is Jor Kes Lio Mar Nes Or Pell Ros Sab Tam Ul Vey Wil"
_ENDS = "a an ba da ek en ia ick in is la na o on ra ric sa wen wyn"


def random_name(random: Random) -> str:
    return random.choice(_STARTS.split()) + random.choice(_ENDS.split())
