import errno
import os
from pathlib import Path

import pytest

from gmdesk.campaign.saving import save_file
from gmdesk.core.errors import UserError
from gmdesk.printing.paper import usual_paper

OLD, NEW = b"%PDF-1.4 old", b"%PDF-1.4 new"


@pytest.fixture
def old(tmp_path):
    (tmp_path / "out").mkdir()
    path = tmp_path / "out" / "pack.pdf"
    path.write_bytes(OLD)
    return path


def test_a_pdf_is_replaced(old):
    save_file(old, NEW)
    assert [each.read_bytes() for each in old.parent.iterdir()] == [NEW]


@pytest.mark.parametrize(
    ("owner", "call", "code", "said"),
    [
        (os, "fsync", errno.ENOSPC, "No space left"),
        (Path, "replace", errno.EACCES, "open in another program"),
    ],
)
def test_a_failed_write_leaves_the_old_file_whole(old, monkeypatch, owner, call, code, said):
    def fail(*_):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(owner, call, fail)
    with pytest.raises(UserError, match=f"pack.pdf.*{said}"):
        save_file(old, NEW)
    assert [each.read_bytes() for each in old.parent.iterdir()] == [OLD]


def test_only_a_pdf_is_ever_replaced(tiny, tmp_path):
    before = tiny.campaign.path.read_bytes()
    with pytest.raises(UserError, match="campaign's name"):
        save_file(tiny.campaign.path, NEW)
    for content, said in ((before, "is a campaign"), (b"Dear all", "is not a PDF")):
        (tmp_path / "other.pdf").write_bytes(content)
        with pytest.raises(UserError, match=said):
            save_file(tmp_path / "other.pdf", NEW)
    assert tiny.campaign.path.read_bytes() == before
    with pytest.raises(UserError, match="not a file"):
        save_file(tmp_path, NEW)
    with pytest.raises(UserError, match="could not be written"):
        save_file(tmp_path / "no such folder" / "pack.pdf", NEW)


@pytest.mark.parametrize(
    ("environment", "system", "paper"),
    [
        ({"LANG": "en_US.UTF-8"}, "", "letter"),
        ({"LANG": "fr_CA.UTF-8"}, "", "letter"),
        ({"LANG": "en_GB.UTF-8"}, "", "a4"),
        ({"LANG": "ca_ES.UTF-8"}, "", "a4"),
        ({"LANG": "en_US.UTF-8", "LC_PAPER": "de_DE.UTF-8"}, "en_US", "a4"),
        ({}, "English_United States.1252", "letter"),
        ({}, "ja_JP", "a4"),
    ],
)
def test_the_paper_follows_the_locale(monkeypatch, environment, system, paper):
    for name in ("LC_ALL", "LC_PAPER", "LANG"):
        monkeypatch.setenv(name, environment.get(name, ""))
    assert usual_paper(system) == paper
