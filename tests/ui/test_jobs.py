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
    job.gathered.connect(lambda records: seen.append((records, threading.current_thread())))

    def work():
        for number in range(5000):
            yield number
            yield None
        return "answer"

    with qtbot.waitSignal(job.finished) as finished:
        job.start(work)
    assert [record for records, _ in seen for record in records] == list(range(5000))
    assert {thread for _, thread in seen} == {threading.main_thread()}
    assert len(seen) < 1000
    assert finished.args == ["answer"]
    assert not job.running


def test_starting_again_cancels_the_old_run_and_drops_its_records(lab, qtbot):
    job, seen, cleaned_up = lab.job(), [], threading.Event()
    with qtbot.waitSignal(job.progressed):
        job.start(lambda: endless(cleaned_up))
    time.sleep(0.05)  # Stale records queue up meanwhile.
    job.progressed.connect(seen.append)
    with qtbot.waitSignal(job.finished) as finished:
        job.call(lambda: "new")
    assert (seen, finished.args) == ([], ["new"])
    assert cleaned_up.wait(10)


def test_a_job_that_is_stopped_says_so_once_it_has_cleaned_up(lab, qtbot):
    job, cleaned_up = lab.job(), threading.Event()
    with qtbot.waitSignal(job.progressed):
        job.start(lambda: endless(cleaned_up))
    with qtbot.waitSignal(job.stopped):
        job.stop()
    assert cleaned_up.is_set()


def test_closing_the_lab_ends_a_running_job(lab, qtbot):
    job, cleaned_up = lab.job(), threading.Event()
    with qtbot.waitSignal(job.progressed):
        job.start(lambda: endless(cleaned_up))
    lab.close()
    assert cleaned_up.is_set()


def test_a_failure_arrives_whole_and_a_bug_as_a_message(lab, qtbot, home):
    def refuse():
        raise BadInput("Ac is used twice.")

    job = lab.job()
    with qtbot.waitSignal(job.failed) as failed:
        job.call(refuse)
    assert repr(failed.args) == "[BadInput('Ac is used twice.')]"
    with qtbot.waitSignal(job.failed) as failed:
        job.call(lambda: 1 / 0)
    assert str(home / "errors.log") in str(failed.args[0])
