import sys

import pytest

from gmdesk.core.errors import UserError
from gmdesk.store.places import Lock


def test_on_a_mac_every_spelling_of_a_path_shares_one_lock(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "platform", "darwin")
    lock = Lock(tmp_path / "Caf\u00e9.gmdesk")
    with pytest.raises(UserError, match="open in another gmdesk"):
        Lock(tmp_path / "CAFE\u0301.gmdesk")
    Lock(tmp_path / "Cafe.gmdesk").close()
    lock.close()
