import pytest

from gmdesk.campaign.saving import save_file
from gmdesk.core.errors import UserError

PDF, WORKBOOK, PICTURE = b"%PDF-1.4", b"PK\3\4sheet", b"\x89PNG\r\n"
JSON, CSV = b'[\n {"name": "Orc"}]', b"\xef\xbb\xbfName,HD\r\nOrc,2\r\n"
KINDS = [PDF, WORKBOOK, PICTURE, JSON, CSV]


@pytest.mark.parametrize("old", [*KINDS, b"\x7fELF\0\0"])
@pytest.mark.parametrize("new", KINDS)
def test_a_file_is_replaced_only_by_one_of_its_own_kind(tmp_path, old, new):
    (path := tmp_path / "out").write_bytes(old + b" ")
    if old == new:
        save_file(path, new)
        assert path.read_bytes() == new
    else:
        with pytest.raises(UserError, match="left alone"):
            save_file(path, new)
        assert path.read_bytes() == old + b" "


def test_a_spoiled_json_export_can_be_made_again(tmp_path):
    (path := tmp_path / "monsters.json").write_text("half a file")
    save_file(path, JSON)
    assert path.read_bytes() == JSON
