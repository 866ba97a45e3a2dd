from gmdesk.forecast import outlook
from tests.forecast.asking import COMPILED
from tests.table import sample_party
from tests.ui.encounters.waiting import finish_work


def test_more_orcs_never_rate_easier_and_reopening_rates_the_same(new_table, launch, monkeypatch):
    if not COMPILED:
        monkeypatch.setattr(outlook, "FIGHTS", 100)
    gm = launch(new_table("tiny-quest", sample_party("tiny-quest")[:3]))
    pane = gm.pane("encounters")
    outlooks = []
    for _ in range(30):
        pane.details.prompt.setText("Orc Grunt")
        gm.press("Return")
        finish_work(gm)
        outlooks.append(pane.side.live.outlook)
    ratings = [each.rating for each in outlooks]
    assert ratings == sorted(ratings)
    assert (outlooks[0].verdict, outlooks[-1].verdict) == ("Trivial", "Hopeless")

    gm.press(*["Ctrl+Z"] * 24)
    gm.restart()
    pane = gm.pane("encounters")
    finish_work(gm)
    assert pane.side.live.outlook == outlooks[5]
