from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.tables import Shop
from gmdesk.ui.widgets.pickers import LinkPicker
from tests.random_tables import random_table


def test_the_typed_name_comes_before_longer_names_and_mentions(launch, table):
    table.add(random_table("Road", "The way to Zed"), random_table("Zed weather", "Rain"))
    table.add(Shop(name="Zed"))
    gm = launch(table)
    picker = LinkPicker(gm.desk, "Add", (Kind.TABLE, Kind.SHOP), print)
    picker.field.setText("zed")
    assert [each.name for each in picker.table.cells.rows] == ["Zed", "Zed weather", "Road"]
