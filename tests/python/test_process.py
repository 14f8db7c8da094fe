"""The package inside a process that is pinned, limited or forked."""

import os
import pickle
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import isodeck


def python(code, before=""):
    script = f'{before}\nexec "$0" -c "$1"'
    words = ["bash", "-c", script, sys.executable, textwrap.dedent(code)]
    run = subprocess.run(words, capture_output=True, text=True, timeout=120)
    assert run.returncode == 0, run.stderr
    return run.stdout.split()


@pytest.mark.parametrize("setting", ["OMP_PROC_BIND=true", "OMP_PLACES=threads"])
def test_openmp_pins_neither_the_interpreter_nor_the_thread_of_later_calls(setting):
    code = """
        import os, threading, isodeck
        isodeck.count(deck="3^6", threads=2)
        print(*{len(os.sched_getaffinity(thread.native_id)) for thread in threading.enumerate()})
    """
    assert python(code, f"export {setting}") == [str(len(os.sched_getaffinity(0)))]


def test_threads_are_fitted_to_a_limit_on_address_space():
    code = """
        import isodeck
        table = isodeck.count(deck="3^6", threads=64)
        print(table.rows[3]["classes"], table.provenance["threads"] < 8)
    """
    assert python(code, "ulimit -v 400000") == ["57", "True"]


def test_threads_that_cannot_start_are_an_exception():
    code = """
        import os, resource, isodeck
        isodeck.count(n=3)
        if os.getuid() == 0:
            os.setuid(65534)  # the limit does not bind root
        resource.setrlimit(resource.RLIMIT_NPROC, (1, 1))
        for command, n in (isodeck.count, range(300)), (isodeck.enumerate, 3):
            try:
                command(deck="3^6", n=n, threads=8)
            except ValueError as error:
                print("ulimit -u" in str(error))
    """
    assert python(code) == ["True", "True"]


def test_a_forked_child_shares_its_work_among_the_threads_that_it_reports():
    code = """
        import multiprocessing, threading, time, isodeck

        def work(_):
            count = isodeck.count(deck="3^6", threads=2).rows[3]["classes"]
            table = isodeck.enumerate(n=10, engine="cards", threads=2)
            clocks = [time.pthread_getcpuclockid(thread.ident) for thread in threading.enumerate()]
            on_other_threads = time.process_time() - sum(map(time.clock_gettime, clocks))
            return count, table, on_other_threads > time.process_time() / 10

        work(0)
        with multiprocessing.get_context("fork").Pool(1) as pool:
            [(count, table, shared)] = pool.map(work, [0])
        print(count, table.rows[0]["classes"], table.provenance["threads"], shared)
    """
    assert python(code) == ["57", "60801152", "2", "True"]


@pytest.mark.parametrize(
    "make",
    [
        lambda: isodeck.caps.max(deck="2^4", avoid="closer:2"),
        lambda: isodeck.enumerate(deck="points:5", generators=[[1, 2, 3, 4, 0]], n=2, list=True),
        lambda: isodeck.enumerate(n=6, shard="0/2"),
        lambda: isodeck.hand.draw("0000 1111"),
        lambda: isodeck.hand.iso("00 01", "00 11"),
    ],
)
def test_a_table_survives_pickling(make):
    table = make()
    copy = pickle.loads(pickle.dumps(table))
    for name in ("rows", "columns", "provenance", "complete", "caveat", "ok", "svg", "summary"):
        assert getattr(copy, name) == getattr(table, name)
    assert repr(copy) == repr(table)
    assert pickle.loads(pickle.dumps(copy)).rows == table.rows


def test_a_table_that_was_pickled_in_format_1_still_opens():
    sample = Path(__file__).resolve().parents[1] / "samples/pickle-1/table.pickle"
    table = pickle.loads(sample.read_bytes())
    assert [row["hands"] for row in table.rows] == [6, 36, 36, 6]
    assert table.render("csv").splitlines()[:2] == ["n,hand,stabiliser,hands", "3,00 01 02,12,6"]
    assert table.complete
