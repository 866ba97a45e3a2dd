from itertools import count

import pytest
from PySide6.QtCore import QObject

from gmdesk.core.errors import UserError
from gmdesk.ui.base.worker import Chores, Worker
from tests.ui.driver import run_until


@pytest.fixture
def owner(qapp):
    return QObject()


def refusing():
    yield
    raise UserError("Too many.")


def test_a_newer_job_replaces_the_older_and_its_last_news_is_reported(owner):
    news = []
    worker = Worker(owner, news.append)
    worker.start(count())
    run_until(lambda: news)
    worker.start(iter(["first", "last", None]))
    run_until(lambda: not worker.is_busy)
    assert news[-1] == "last"


def test_a_job_that_is_refused_complains_and_does_not_finish(owner):
    heard = []
    worker = Worker(owner, complain=heard.append)
    worker.finished.connect(lambda: heard.append("finished"))
    worker.start(refusing())
    run_until(lambda: not worker.is_busy)
    assert heard == ["Too many."]


def test_chores_wait_to_begin_and_outlive_one_that_fails(owner):
    heard = []
    worker = Worker(owner, complain=heard.append)
    chores = Chores(worker)
    chores.add(refusing())
    chores.add(map(heard.append, ["second"]))
    assert not worker.is_busy
    chores.begin()
    run_until(lambda: not chores.waiting)
    assert heard == ["Too many.", "second"]
