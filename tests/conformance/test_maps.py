"""Every game can be played on a map."""

from gmdesk.core.geometry.areas import places_in
from tests.dungeon import HALL_DOOR, IN_THE_CRYPT, board, dungeon, enter, swing, walk
from tests.ui.screens import display


def test_the_party_explores_a_map_and_fights_where_it_stands(table, game, launch):
    enter(table, dungeon())
    gm = launch(table, games={game.key: game})
    gm.pane("combat")
    gm.press("F8")
    swing(gm, HALL_DOOR)
    walk(gm, gm.campaign.party[0].name, IN_THE_CRYPT, together=True)
    before = {(token.key, token.square) for token in board(gm).tokens}
    gm.fight(gm.campaign.example_lineup)
    gm.settle()
    assert before < {(token.key, token.square) for token in gm.tracker.grid.canvas.board.tokens}
    assert IN_THE_CRYPT.place in places_in(display(gm).shown.on_map.board.fog.in_view)
