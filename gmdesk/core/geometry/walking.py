"""The shortest ways from one square, searched only as far as they are asked for."""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from itertools import takewhile

Step = tuple[int, int]  # the index of the square that is entered, and the cost
UNREACHED = -1
# A way's weight is its cost times this, plus its diagonals, so that a tie goes to the straighter.
_FINE = 100_000


class Walk:
    def __init__(self, start: int, width: int, steps: Callable[[int], list[Step]]) -> None:
        self._start, self._width, self._steps = start, width, steps
        self._weights = {start: 0}
        self._before: dict[int, list[int]] = {}  # the last squares of each one's shortest ways
        self._waiting = [(0, start)]
        self._costs: dict[int, int] = {}  # of the squares whose shortest way is certain
        self._in_order: list[Step] = []

    def nearest_first(self) -> Iterator[Step]:
        """Every square that can be reached, with its cost, starting with the start."""
        place = 0
        while place < len(self._in_order) or self._settle_next():
            yield self._in_order[place]
            place += 1

    def within(self, most: int) -> list[int]:
        """The squares that cost no more than this."""
        return [index for index, _ in takewhile(lambda step: step[1] <= most, self.nearest_first())]

    def all_costs(self, count: int) -> list[int]:
        costs = [UNREACHED] * count
        for index, cost in self.nearest_first():
            costs[index] = cost
        return costs

    def cost(self, end: int) -> int:
        while end not in self._costs and self._settle_next():
            pass
        return self._costs.get(end, UNREACHED)

    def way_to(self, end: int) -> list[int]:
        """The straightest of the shortest ways, with both its ends. Empty if there is none."""
        if self.cost(end) == UNREACHED:
            return []
        (y1, x1), (y2, x2) = divmod(self._start, self._width), divmod(end, self._width)

        def off_the_line(index: int) -> int:
            y, x = divmod(index, self._width)
            return abs((x - x1) * (y2 - y1) - (y - y1) * (x2 - x1))

        way = [end]
        while way[-1] != self._start:
            way.append(min(self._before[way[-1]], key=off_the_line))
        return way[::-1]

    def _settle_next(self) -> bool:
        """Find the next nearest square. False once there are no more."""
        weights, straight = self._weights, (1, -1, self._width, -self._width)
        while self._waiting:
            weight, index = heappop(self._waiting)
            if index in self._costs:
                continue
            cost = self._costs[index] = weight // _FINE
            self._in_order.append((index, cost))
            for end, price in self._steps(index):
                heavier = weight + price * _FINE + (0 if end - index in straight else 1)
                known = weights.get(end)
                if known is None or heavier < known:
                    weights[end], self._before[end] = heavier, [index]
                    heappush(self._waiting, (heavier, end))
                elif heavier == known:
                    self._before[end].append(index)
            return True
        return False
