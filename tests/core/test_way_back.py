from gmdesk.core.engine.paths import Paths
from gmdesk.core.geometry.areas import area_of
from gmdesk.core.records.maps import Map


def test_a_way_leads_back_to_a_start_that_cannot_be_stepped_onto():
    """A token may be put down on a pillar, or where it is too large to fit."""
    paths = Paths(Map(width=4, height=4, blocked=area_of([(0, 0)])))
    for steps in paths.steps[:2]:
        search = steps.walk_from(0)
        assert search.cost_of(1) == 1
        assert search.step_back(steps.tile(1)).spot == 0
