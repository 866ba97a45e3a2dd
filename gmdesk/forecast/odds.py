"""What the fights played so far say."""

from collections.abc import Sequence
from math import sqrt

from msgspec import Struct

from gmdesk.core.simulation import Bout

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


def odds_of(bouts: Sequence[Bout], fights: int) -> Odds:
    """The scores of one matchup under one or more tactics, pooled. `fights` is their total."""
    wins, losses = sum(bout.wins for bout in bouts), sum(bout.losses for bout in bouts)
    played: int = sum(bout.played for bout in bouts)
    risks = tuple(
        Risk(
            hero.name,
            sum(bout.drops[index] for bout in bouts) / fights,
            sum(bout.deaths[index] for bout in bouts) / fights,
        )
        for index, hero in enumerate(bouts[0].heroes)
    )
    return Odds(
        fights=fights,
        attacks=sum(bout.fight.attacks for bout in bouts),
        rounds=sum(bout.rounds for bout in bouts) / max(1, played),
        win=wins / fights,
        loss=losses / fights,
        stalemate=(fights - wins - losses) / fights,
        pc_down=sum(bout.with_drop for bout in bouts) / fights,
        pc_dead=sum(bout.with_death for bout in bouts) / fights,
        risks=risks,
    )


def bounds(chance: float, fights: int, z: float) -> tuple[float, float]:
    """Wilson's interval, `z` standard errors wide on each side."""
    weight = z * z / fights
    middle = chance + weight / 2
    spread = z * sqrt((chance * (1 - chance) + weight / 4) / fights)
    return max(0.0, (middle - spread) / (1 + weight)), min(1.0, (middle + spread) / (1 + weight))
