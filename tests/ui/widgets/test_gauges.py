"""How a gauge's shapes fill the room that they are given."""

from PySide6.QtCore import QPointF

from gmdesk.core.blocks import Gauge
from gmdesk.ui.look.gauges import shape_at


def test_shapes_that_are_too_small_on_one_line_take_two_before_they_become_a_bar():
    pips = Gauge("pip", 8, 0)
    above, below = (shape_at(pips, 16, 71, 20, QPointF(3, y)) for y in (-5, 5))
    assert (above, below) == (0, 5)
