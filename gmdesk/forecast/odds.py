"""What the fights played so far say."""

from collections.abc import Sequence
from math import sqrt

from msgspec import Struct

from gmdesk.core.engine.simulation import SimulatedFight

_Z_95 = 1.96


class Risk(Struct, frozen=True):
    name: str
    down: float
    dead: float


class Odds(Struct, frozen=True):
    """Chances are fractions of the fights. Within a run, each counts from its first fight."""

    fights: int
    attacks: int
    rounds: float
    win: float
    loss: float
    stalemate: float
    pc_down: float
    pc_dead: float
    risks: tuple[Risk, ...]

    @property
    def margin(self) -> float:
        """How far sampling may have moved any of the chances, with 95 % confidence."""
        chances = (self.win, self.loss, self.stalemate, self.pc_down, self.pc_dead)
        spans = (bounds(chance, self.fights, _Z_95) for chance in chances)
        return max(high - low for low, high in spans) / 2

    @property
    def fallen(self) -> float:
        """The share of the PCs who drop, on average."""
        return sum(risk.down for risk in self.risks) / max(1, len(self.risks))

    @property
    def most_at_risk(self) -> Risk | None:
        worst = max(self.risks, key=lambda risk: (risk.dead, risk.down), default=None)
        return worst if worst is not None and (worst.down or worst.dead) else None


def odds_of(series: Sequence[SimulatedFight], fights: int) -> Odds:
    """The scores of one matchup under one or more tactics, pooled. `fights` is their total."""
    wins, losses = (
        sum(simulated.wins for simulated in series),
        sum(simulated.losses for simulated in series),
    )
    played: int = sum(simulated.played for simulated in series)
    risks = tuple(
        Risk(
            hero.name,
            sum(simulated.drops[index] for simulated in series) / fights,
            sum(simulated.deaths[index] for simulated in series) / fights,
        )
        for index, hero in enumerate(series[0].heroes)
    )
    return Odds(
        fights=fights,
        attacks=sum(simulated.fight.attacks for simulated in series),
        rounds=sum(simulated.rounds for simulated in series) / max(1, played),
        win=wins / fights,
        loss=losses / fights,
        stalemate=(fights - wins - losses) / fights,
        pc_down=sum(simulated.with_drop for simulated in series) / fights,
        pc_dead=sum(simulated.with_death for simulated in series) / fights,
        risks=risks,
    )


def bounds(chance: float, fights: int, z: float) -> tuple[float, float]:
    """Wilson's interval, `z` standard errors wide on each side."""
    weight = z * z / fights
    middle = chance + weight / 2
    spread = z * sqrt((chance * (1 - chance) + weight / 4) / fights)
    return max(0.0, (middle - spread) / (1 + weight)), min(1.0, (middle + spread) / (1 + weight))
