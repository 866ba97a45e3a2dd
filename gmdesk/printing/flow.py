"""Stacking reportlab's flowables, and pouring them into columns, cards and pages."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Spacer

_ENDLESS = 1e9
_UNDER_A_HEADING = 34  # the least room that a heading leaves below it


class Sketch(Flowable):
    """A drawing of a known size, with its origin at the bottom left."""

    def __init__(self, width: float, height: float, paint: Callable[[Canvas], None]) -> None:
        super().__init__()
        self.width, self.height, self._paint = width, height, paint

    def draw(self) -> None:
        self._paint(self.canv)


class Stack(Flowable):
    """Flowables one under another, measured once."""

    def __init__(self, width: float, items: Iterable[Flowable] = ()) -> None:
        super().__init__()
        self.width, self.height = width, 0.0
        self.items: list[tuple[Flowable, float]] = []
        for item in items:
            self.add(item, item.wrap(width, _ENDLESS)[1])

    def add(self, item: Flowable, height: float) -> None:
        self.height += height
        self.items.append((item, self.height))

    def hang(self, canvas: Canvas, left: float, top: float) -> None:
        for item, depth in self.items:
            if not isinstance(item, Spacer):
                item.drawOn(canvas, left, top - depth)

    def draw(self) -> None:
        self.hang(self.canv, 0, self.height)

    def split(self, width: float, height: float) -> list[Flowable]:
        """What fits, and then the other items one by one, so that none is measured again."""
        waiting = deque(item for item, _ in self.items)
        first = _fill(waiting, self.width, height, forced=False)
        return [first, *waiting] if first.items else []


class Filler(Flowable):
    """A flowable that takes whatever room is left, and never starts a page."""

    def __init__(self, make: Callable[[float], Flowable]) -> None:
        super().__init__()
        self.make = make


def heading(flowable: Flowable) -> Flowable:
    """Mark a flowable as one that cannot end a column."""
    marked: Any = flowable
    marked.keepWithNext = True
    return flowable


def scaled(flowable: Flowable, width: float, height: float, scale: float) -> Sketch:
    def paint(canvas: Canvas) -> None:
        canvas.scale(scale, scale)
        flowable.drawOn(canvas, 0, 0)

    return Sketch(width * scale, height * scale, paint)


def pour(flowables: Iterable[Flowable], width: float, height: float) -> Iterator[Stack]:
    """Fill as many frames of this size as it takes to hold everything."""
    waiting = deque(flowables)
    while any(not isinstance(item, Spacer | Filler) for item in waiting):
        yield _fill(waiting, width, height, forced=True)


def _fill(waiting: deque[Flowable], width: float, height: float, forced: bool) -> Stack:
    """Fill one frame. When forced, what can neither fit it nor split is shrunk to fit."""
    stack = Stack(width)
    while waiting:
        item, room = waiting.popleft(), height - stack.height
        if isinstance(item, Spacer) and not stack.items:
            continue
        if isinstance(item, Filler):
            item = item.make(room)
        needed = item.wrap(width, room)[1]
        if needed <= room or isinstance(item, Spacer):
            stack.add(item, min(needed, room))
            continue
        parts = item.split(width, room) if room > _UNDER_A_HEADING else []
        if len(parts) > 1 and (taken := parts[0].wrap(width, room)[1]) <= room:
            stack.add(parts[0], taken)
            waiting.extendleft(reversed(parts[1:]))
        elif forced and not stack.items:
            stack.add(scaled(item, width, item.wrap(width, room)[1], room / needed), room)
        else:
            waiting.appendleft(item)
            _take_back_headings(stack, waiting)
        break
    return stack


def _leads_on(item: Flowable) -> bool:
    return isinstance(item, Spacer) or getattr(item, "keepWithNext", False)


def _take_back_headings(stack: Stack, waiting: deque[Flowable]) -> None:
    keep = len(stack.items)
    while keep and _leads_on(stack.items[keep - 1][0]):
        keep -= 1
    if keep:
        waiting.extendleft(item for item, _ in reversed(stack.items[keep:]))
        del stack.items[keep:]
        stack.height = stack.items[-1][1]
