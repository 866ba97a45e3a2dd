"""Where combatants stand, for tactics that move. Compiled with the fight engine.

A fight with no ground is one in which everyone reaches everyone.
"""

from typing import Final

from mypy_extensions import i64

from gmdesk.core.engine.combatant import Combatant

FAR: Final = 9999  # further than anyone can walk


class Ground:
    """Open ground, across which two sides close from a distance. No one gives any of it back."""

    def __init__(self, distance: i64) -> None:
        self.distance = distance
        self.has_facing = False
        self.is_open = True  # it has no squares
        self.trap_underfoot: i64 = -1  # the number of a trap that the last move ended on

    def enter(self, who: Combatant) -> None:
        """Put someone where their seat says."""

    def make_room(self, who: Combatant, beside: Combatant, everyone: list[Combatant]) -> None:
        """Put a newcomer as near to someone, or to its own place, as there is room."""
        who.advanced = beside.advanced

    def reset(self) -> None:
        """Undo whatever a fight has done to the ground itself."""

    def gap(self, who: Combatant, other: Combatant) -> i64:
        """The squares between two combatants: 1 if they are side by side."""
        if who.on_party_side != other.on_party_side:
            return max(1, self.distance - who.advanced - other.advanced)
        return max(1, who.advanced - other.advanced, other.advanced - who.advanced)

    def reaches(self, who: Combatant, target: Combatant, squares: i64) -> bool:
        """Whether a target is within this range and in sight."""
        return who is target or self.gap(who, target) <= squares

    def walk_between(self, who: Combatant, target: Combatant) -> i64:
        """The squares of walking to a target, or `FAR`."""
        return self.gap(who, target)

    def can_walk_to(self, who: Combatant, friend: Combatant) -> bool:
        """Whether one move would bring someone up to a friend."""
        return who.advanced < friend.advanced <= who.advanced + who.speed + 1

    def has_looked_for(self, who: Combatant, target: Combatant) -> bool:
        """Do a little of the work of `walk_between`, and say whether it is all done."""
        return True

    def approach(
        self, who: Combatant, target: Combatant, squares: i64, everyone: list[Combatant]
    ) -> bool:
        """Move until a target is within this range, or as near as one move gets. True if it did."""
        steps = min(who.speed, self.gap(who, target) - squares)
        if steps > 0:
            who.advanced += steps
        return steps > 0

    def keep_away(
        self, who: Combatant, target: Combatant, squares: i64, everyone: list[Combatant]
    ) -> bool:
        """Step back from foes who are close, keeping a target in range. True if it did."""
        return False

    def face(self, who: Combatant, target: Combatant) -> None:
        """Turn toward a target."""

    def is_behind(self, other: Combatant, viewer: Combatant) -> bool:
        return False

    def blast(
        self,
        who: Combatant,
        target: Combatant,
        squares: i64,
        radius: i64,
        everyone: list[Combatant],
    ) -> list[Combatant]:
        """Those whom the best blast on a target would catch, the target first. None is a friend."""
        if not self.reaches(who, target, squares + radius):
            return []
        caught = [target]
        for other in everyone:
            is_foe = other.standing and other.on_party_side == target.on_party_side
            if is_foe and other is not target and self.gap(target, other) <= radius:
                caught.append(other)
        return caught

    def place_text(self, who: Combatant, target: Combatant) -> str:
        """Where someone has moved to, for the log."""
        gap = self.gap(who, target)
        return f"up to {target.name}" if gap == 1 else f"to {gap} squares from {target.name}"
