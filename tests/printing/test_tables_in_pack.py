from gmdesk.cli import main
from gmdesk.core.records.prep import Plan, Scene
from gmdesk.core.records.tables import Shop, StockLine
from tests.printing.reader import Printed
from tests.random_tables import random_table


def test_the_pack_has_a_scenes_shop_and_all_that_its_tables_can_give(table, tmp_path):
    *_, scene = table.add(
        Shop(name="Eel stall", stock=(StockLine(item="Dried eels", price=7),)),
        random_table("Deep", "1-5 Stillness\n6 1d4 skeletons"),
        random_table("Pool", "1-99 Ripples\n100 [[Deep]]"),
        random_table("Fen", "\n".join([*(f"Tussock {n}" for n in range(99)), "[[Pool]]"])),
        Scene(name="Causeway", text="See [[Fen]] and [[Eel stall]]. Falling costs 2d6+1, at once."),
    )
    table.add(Plan(name="Night", scenes=(scene.id,)))
    output = tmp_path / "pack.pdf"
    assert main(["print", str(table.campaign.path), "pack", "-o", str(output)]) == 0
    text = " ".join(" ".join(Printed(output.read_bytes()).pages).split())
    for words in ("Tussock 98", "Stillness", "Skeleton", "Dried eels 7", "costs 2d6+1, at once"):
        assert words in text
