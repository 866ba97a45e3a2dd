import os
import subprocess
import sys

import pytest

from gmdesk.cli import main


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


def test_a_narrow_encoding_or_a_closed_pipe_is_no_crash(tiny):
    command = [sys.executable, "-m", "gmdesk", "forecast", tiny.campaign.path, "8 troll"]
    setting = os.environ | {"PYTHONIOENCODING": "ascii", "PYTHONPATH": os.pathsep.join(sys.path)}
    done = subprocess.run([*command, "--fights", "50"], env=setting, capture_output=True)
    assert (done.returncode, done.stderr, done.stdout[:8]) == (0, b"", b"8 Troll:")
    unread, closed = os.pipe()
    os.close(unread)
    done = subprocess.run(
        [*command, "--fights", "1"], env=setting, stdout=closed, stderr=subprocess.PIPE
    )
    os.close(closed)
    assert (done.returncode, done.stderr) == (0, b"")
