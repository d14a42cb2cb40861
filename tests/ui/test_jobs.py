import itertools
import threading
import time

from gamelab.errors import BadInput


def endless(cleaned_up):
    try:
        for number in itertools.count():
            time.sleep(0.002)
            yield number
    finally:
        cleaned_up.set()


def test_records_arrive_in_order_on_the_gui_thread(lab, qtbot):
    job, seen = lab.job(), []
    job.progressed.connect(lambda record: seen.append((record, threading.current_thread())))
    with qtbot.waitSignal(job.finished) as finished:
        job.start(lambda: range(3))
    assert seen == [(number, threading.main_thread()) for number in range(3)]
    assert finished.args == [2]
    assert not job.running


def test_starting_again_cancels_the_old_run_and_drops_its_records(lab, qtbot):
    job, seen, cleaned_up = lab.job(), [], threading.Event()
    with qtbot.waitSignal(job.progressed):
        job.start(lambda: endless(cleaned_up))
    time.sleep(0.05)  # Stale records queue up meanwhile.
    job.progressed.connect(seen.append)
    with qtbot.waitSignal(job.finished):
        job.call(lambda: "new")
    assert seen == ["new"]
    assert cleaned_up.wait(10)


def test_closing_the_lab_ends_a_running_job(lab, qtbot):
    job, cleaned_up = lab.job(), threading.Event()
    with qtbot.waitSignal(job.progressed):
        job.start(lambda: endless(cleaned_up))
    lab.close()
    assert cleaned_up.is_set()


def test_failures_become_messages(lab, qtbot, home):
    def refuse():
        raise BadInput("Ac is used twice.")

    job = lab.job()
    with qtbot.waitSignal(job.failed) as failed:
        job.call(refuse)
    assert failed.args == ["Ac is used twice."]
    with qtbot.waitSignal(job.failed) as failed:
        job.call(lambda: 1 / 0)
    assert str(home / "errors.log") in failed.args[0]
