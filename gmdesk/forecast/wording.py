"""A forecast in words, for the window and the command line alike."""

from math import ceil

from gmdesk.core.game import AnyGame
from gmdesk.core.text.wording import counted
from gmdesk.forecast.odds import Odds
from gmdesk.forecast.playing import Forecast
from gmdesk.forecast.what_ifs import WhatIf


def hazards(game: AnyGame) -> dict[str, str]:
    """The heading for each chance of what can befall a PC in this game."""
    return {"pc_down": "A PC drops"} | ({"pc_dead": "A PC dies"} if game.has_death else {})


def headings(game: AnyGame) -> dict[str, str]:
    return {"win": "Win", **hazards(game), "stalemate": "Stalemate"}


def percent(chance: float) -> str:
    """A chance as a percentage. Only what happened in no fight or in all of them is 0 or 100."""
    points = round(chance * 100)
    return (
        "<1" if points == 0 and chance else ">99" if points == 100 and chance < 1 else str(points)
    )


def chance_text(odds: Odds, key: str) -> str:
    return f"{percent(getattr(odds, key))}%"


def rounds_text(odds: Odds) -> str:
    return f"About {counted(round(odds.rounds), 'round')}"


def risk_text(odds: Odds) -> str:
    risk = odds.most_at_risk
    if risk is None:
        return "No PC dropped in any fight"
    if risk.dead > risk.down:  # it is down already
        return f"Most at risk: {risk.name} dies in {percent(risk.dead)}%"
    dies = f", dies in {percent(risk.dead)}%" if risk.dead else ""
    return f"Most at risk: {risk.name} drops in {percent(risk.down)}%{dies}"


def sample_text(odds: Odds) -> str:
    return f"{odds.fights:,} fights, within {counted(ceil(odds.margin * 100), 'point')}"


def what_if_text(what_if: WhatIf) -> str:
    """A what-if, with the chance that it moves most."""
    chance = {"win": "win", "pc_down": "a PC drops", "pc_dead": "a PC dies"}[what_if.moved]
    return f"{what_if.variant.name}: {chance} {chance_text(what_if.odds, what_if.moved)}"


def left_text(found: Forecast) -> str:
    """What the PCs go on with, after a step of a night."""
    uses = "" if found.uses is None else f" and {percent(found.uses)}% of their uses"
    return f"They go on with {percent(found.health)}% of their health{uses}"
