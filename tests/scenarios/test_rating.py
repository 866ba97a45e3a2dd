from gmdesk.forecast import playing, what_ifs
from tests.forecast.asking import COMPILED
from tests.table import sample_party
from tests.ui.encounters.waiting import finish_work


def test_more_orcs_never_rate_easier_and_reopening_rates_the_same(new_table, launch, monkeypatch):
    if not COMPILED:
        monkeypatch.setattr(playing, "FIGHTS", 100)
    monkeypatch.setattr(what_ifs, "variants", lambda *_: ())  # they would take most of the time
    gm = launch(new_table("tiny-quest", sample_party("tiny-quest")[:3]))
    pane = gm.pane("encounters")
    forecasts = []
    for _ in range(30):
        pane.details.prompt.setText("Orc Grunt")
        gm.press("Return")
        finish_work(gm)
        forecasts.append(pane.side.live.forecast)
    ratings = [each.rating for each in forecasts]
    assert ratings == sorted(ratings)
    assert (forecasts[0].verdict, forecasts[-1].verdict) == ("Trivial", "Hopeless")

    gm.press(*["Ctrl+Z"] * 24)
    gm.restart()
    pane = gm.pane("encounters")
    finish_work(gm)
    assert pane.side.live.forecast == forecasts[5]
