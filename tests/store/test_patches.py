from hypothesis import given
from hypothesis import strategies as st

from gmdesk.store.patches import RowPatch, shortened
from gmdesk.store.rows import Row, RowChange

texts = st.lists(st.sampled_from([',"', ",", '"', "a", "b", "é", "🎲", "x" * 2_000])).map("".join)


@given(texts, texts, texts)
def test_a_patch_leads_from_either_version_to_the_other(shared, old, new):
    long = "y" * 2_000
    before, after = Row("Old", 1, old + long + shared), Row("New", 2, shared + long + new)
    patch = shortened(RowChange("note", "n", before, after))
    assert isinstance(patch, RowPatch)
    assert patch.applied_to(before) == after
    assert patch.reversed().applied_to(after) == before
