"""What the fights played so far say."""

from math import sqrt

from msgspec import Struct

from gmdesk.core.engine.simulated_fight import SimulatedFight

_Z_95 = 1.96


class Risk(Struct, frozen=True):
    name: str
    down: float
    dead: float


class Odds(Struct, frozen=True):
    """How a fight is likely to end.

    Chances are fractions of the fights. Within a run, each counts from its first fight.
    """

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


def odds_of(played: SimulatedFight, fights: int) -> Odds:
    """The score of one fight of a series, which has been played through so many times."""
    scores = zip(played.heroes, played.drops, played.deaths, strict=True)
    wins, losses = int(played.wins), int(played.losses)
    return Odds(
        fights=fights,
        attacks=played.fight.attacks,
        rounds=int(played.rounds) / max(1, int(played.played)),
        win=wins / fights,
        loss=losses / fights,
        stalemate=(fights - wins - losses) / fights,
        pc_down=int(played.with_drop) / fights,
        pc_dead=int(played.with_death) / fights,
        risks=tuple(Risk(hero.name, down / fights, dead / fights) for hero, down, dead in scores),
    )


def bounds(chance: float, fights: int, z: float) -> tuple[float, float]:
    """Wilson's interval, `z` standard errors wide on each side."""
    weight = z * z / fights
    middle = chance + weight / 2
    spread = z * sqrt((chance * (1 - chance) + weight / 4) / fights)
    return max(0.0, (middle - spread) / (1 + weight)), min(1.0, (middle + spread) / (1 + weight))
