import os
import subprocess
import sys

import pytest

from gmdesk.cli import main
from tests.faults import sql


@pytest.mark.parametrize(
    ("words", "says"),
    [
        (["new", "x.gmdesk", "--game", "chess"], "'chess'"),
        (["export", "x.gmdesk", "dragons"], "'dragons'"),
        (["print"], "CAMPAIGN"),
        (["--colour"], "COMMAND"),
    ],
)
def test_a_mistake_in_the_arguments_is_one_sentence(capsys, words, says):
    assert main(words) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert says in line


@pytest.mark.parametrize(
    "words", [["forecast", "troll", "--fights", "1"], ["print", "sheets", "-o", "out.pdf"]]
)
def test_a_character_that_cannot_be_read_is_named(tiny, capsys, monkeypatch, tmp_path, words):
    monkeypatch.chdir(tmp_path)
    sql(tiny.campaign.path, "UPDATE record SET body = '{' WHERE name = 'Wren'")
    assert main([words[0], str(tiny.campaign.path), *words[1:]]) == 0
    assert "“Wren” could not be read" in capsys.readouterr().err


def test_a_narrow_encoding_or_a_closed_pipe_is_no_crash(tiny):
    command = [sys.executable, "-m", "gmdesk", "forecast", tiny.campaign.path, "8 troll"]
    setting = os.environ | {"PYTHONIOENCODING": "ascii", "PYTHONPATH": os.pathsep.join(sys.path)}
    done = subprocess.run(
        [*command, "--fights", "50"], env=setting, capture_output=True, timeout=120
    )
    assert (done.returncode, done.stderr, done.stdout[:9]) == (0, b"", b"8 Trolls:")
    unread, closed = os.pipe()
    os.close(unread)
    done = subprocess.run(
        [*command, "--fights", "1"], env=setting, stdout=closed, stderr=subprocess.PIPE, timeout=120
    )
    os.close(closed)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_windowed_windows_program_runs_a_command_without_streams(tiny, monkeypatch, tmp_path):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", None)
        patch.setattr(sys, "stderr", None)
        statuses = [main(["export", str(path), "all"]) for path in (tiny.campaign.path, tmp_path)]
        sys.stdout.close()
        sys.stderr.close()
    assert statuses == [0, 1]
