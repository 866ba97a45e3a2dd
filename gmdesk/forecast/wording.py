"""An outlook in words, for the window and the command line alike."""

from collections.abc import Iterable

from gmdesk.core.game import AnyGame
from gmdesk.forecast.outlook import Forecast


def hazards(game: AnyGame) -> dict[str, str]:
    """The heading for each chance of what can befall a PC in this game."""
    return {"pc_down": "A PC drops"} | ({"pc_dead": "A PC dies"} if game.has_death else {})


def headings(game: AnyGame) -> dict[str, str]:
    return {"win": "Win", **hazards(game), "stalemate": "Stalemate"}


def percent(chance: float) -> str:
    """Only what happened in no fight or in all of them is 0 or 100."""
    points = round(chance * 100)
    return (
        "<1" if points == 0 and chance else ">99" if points == 100 and chance < 1 else str(points)
    )


def _span(values: Iterable[float], scale: int = 1) -> str:
    return "\u2013".join(dict.fromkeys(str(round(each * scale)) for each in sorted(values)))


def chances(outlook: Forecast, key: str) -> list[float]:
    """One for each of the tactics."""
    return [getattr(odds, key) for odds in outlook.by_tactics.values()]


def chance_text(outlook: Forecast, key: str) -> str:
    found = chances(outlook, key)
    span = _span(found, 100)
    return (percent(sum(found) / len(found)) if span.isdigit() else span) + "%"


def rounds_text(outlook: Forecast) -> str:
    rounds = _span(chances(outlook, "rounds"))
    return f"About {rounds} round{'s' * (rounds != '1')}"


def risk_text(outlook: Forecast) -> str:
    risk = outlook.overall.most_at_risk
    if risk is None:
        return "No PC dropped in any fight"
    if risk.dead > risk.down:  # it is down already
        return f"Most at risk: {risk.name} dies in {percent(risk.dead)}%"
    dies = f", dies in {percent(risk.dead)}%" if risk.dead else ""
    return f"Most at risk: {risk.name} drops in {percent(risk.down)}%{dies}"


def sample_text(outlook: Forecast) -> str:
    points = max(1, round(outlook.margin * 100))
    return f"{outlook.overall.fights:,} fights, within {points} point{'s' * (points != 1)}"
