"""Random combinations of options, run whole, in shards, and killed and resumed.

ISODECK_CASES says how many problems each test gets, and ISODECK_SEED where they begin.
"""

import json
import math
import os
import shlex
import signal
import subprocess
import time
from collections import Counter
from random import Random

import pytest
from brute_force import draw_problem

import isodeck

CASES = int(os.environ.get("ISODECK_CASES", 20))
FIRST_SEED = int(os.environ.get("ISODECK_SEED", 0))
# Only a run that hangs takes this many seconds.
PATIENCE = 300


def seeds(count):
    return pytest.mark.parametrize("seed", range(FIRST_SEED, FIRST_SEED + count))


class NotAllowed(Exception):
    """Not every engine takes every problem."""


def progress(checkpoint):
    """Where the work stands, or None before the first save."""
    if not checkpoint.exists():
        return None
    record = json.loads(checkpoint.read_text())
    return record["undone"], record.get("advances", 0)


class Runner:
    """Runs commands in a folder. Pytest shows them if the test fails.

    A run that is to be killed is held still for `pause` seconds at a time, so that it does less
    work between its saves.
    """

    def __init__(self, folder, random, pause=0):
        self.folder, self.random, self.pause = folder, random, pause
        self.kills_midway = 0
        folder.mkdir()

    def start(self, words):
        words = [*words, "--quiet", "--threads", self.random.choice("1123")]
        print("isodeck", shlex.join(words))
        return subprocess.Popen(
            [isodeck.PROGRAM, *words], cwd=self.folder.parent, stderr=subprocess.PIPE, text=True
        )

    def path(self, name):
        return f"{self.folder.name}/{name}"

    def finish(self, words):
        with self.start(words) as child:
            try:
                message = child.communicate(timeout=PATIENCE)[1]
            finally:
                child.kill()
        if child.returncode == 2 and " not allowed for " in message:
            raise NotAllowed(message)
        assert child.returncode in (0, 1), message
        return child.returncode

    def kill(self, words, checkpoint, saves):
        """Kills the run once it has saved so many new states."""
        seen = [progress(checkpoint)]
        deadline = time.monotonic() + PATIENCE
        with self.start(words) as child:
            try:
                while child.poll() is None and len(seen) <= saves:
                    assert time.monotonic() < deadline
                    time.sleep(0.0005)
                    if self.pause:
                        child.send_signal(signal.SIGSTOP)
                        time.sleep(self.pause)
                        child.send_signal(signal.SIGCONT)
                    if (state := progress(checkpoint)) != seen[-1]:
                        seen.append(state)
            finally:
                child.kill()
        has_advanced = len(list(filter(None, seen))) > 1
        if child.returncode == -signal.SIGKILL and has_advanced and progress(checkpoint)[0]:
            self.kills_midway += 1

    def solve(self, words, shards=0, kills=0, certified=False):
        """The exit code and the rows of the whole result."""
        proof = ["--certificate", self.path("proof")] if certified else []
        for index in self.random.sample(range(shards), shards) or ["whole"]:
            command = [*words, "-o", self.path(f"{index}.json")]
            if shards:
                command += ["--shard", f"{index}/{shards}"]
                command += ["--certificate", self.path(f"{index}.part")] if certified else []
            else:
                command += proof
            if kills:
                command += ["--checkpoint", self.path(index), "--checkpoint-every", "0.002"]
            for _ in range(kills):
                self.kill(command, self.folder / str(index), saves=self.random.randint(1, 4))
            status = self.finish(command)
        if shards:
            files = [self.path(f"{index}.json") for index in range(shards)]
            status = self.finish(["merge", *files, *proof, "-o", self.path("whole.json")])
        result = json.loads((self.folder / "whole.json").read_text())
        assert result["complete"]
        print("by the rule", result["provenance"].get("rule"))
        return status, result["rows"]

    def proved_claim(self):
        checker = isodeck.PROGRAM.with_name("isodeck-check")
        words = [checker, self.folder / "proof"]
        run = subprocess.run(words, capture_output=True, text=True, timeout=PATIENCE)
        assert run.returncode == 0, run.stderr
        return run.stdout.splitlines()[0]


def solve_somehow(problem, random, words, may_shard=True):
    """Gives the exit code, the rows and any proved claim, by a random engine or else by `auto`."""
    engines = ["bound"] if problem.certified else ["cards", "sections", "bound", "nauty"]
    shards = random.choice([0, 0, 2, 3]) if may_shard else 0
    kills = random.choice([0, 1, 2])
    for engine in random.choice([*engines, "auto"]), "auto":
        runner = Runner(problem.folder / engine, random)
        try:
            status, rows = runner.solve(
                [*words, "--engine", engine], shards, kills, problem.certified
            )
        except NotAllowed:
            if engine == "auto":
                raise
            continue
        return status, rows, runner.proved_claim() if problem.certified else None


def number(cell):
    return math.inf if cell in (None, "") else int(cell)


@seeds(3 * CASES // 2)
def test_classes_are_those_of_brute_force(seed, tmp_path):
    random = Random(f"classes {seed}")
    problem = draw_problem(random, tmp_path, "enumerate", certified=seed % 4 == 0)
    is_listed = random.random() < 0.5
    status, rows, claim = solve_somehow(problem, random, problem.words + ["--list"] * is_listed)
    assert status == 0

    def values(hand):
        return hand.bit_count(), problem.by.of(hand) if problem.by else None

    def cells(row):
        by = problem.by and number(row[problem.by.name if problem.by.name in row else "matches"])
        return int(row["n"]), by

    if is_listed:
        hands = [problem.deck.read(row["hand"]) for row in rows]
        found = Counter(problem.classes.get(hand) for hand in hands)
        assert found == Counter(problem.classes[hand] for hand in problem.kept)
        for hand, row in zip(hands, rows, strict=True):
            assert cells(row) == values(hand)
            assert int(row["stabiliser"]) == problem.stabiliser(hand)
            assert int(row["hands"]) == len(problem.classes[hand])
    else:
        expected = {}
        for hand in problem.kept:
            classes, hands = expected.get(values(hand), (0, 0))
            expected[values(hand)] = classes + 1, hands + len(problem.classes[hand])
        found = [(cells(row), (int(row["classes"]), int(row["hands"]))) for row in rows]
        assert sorted(item for item in found if item[1] != (0, 0)) == sorted(expected.items())
    if claim:
        counts = Counter(hand.bit_count() for hand in problem.kept)
        claimed = claim.partition("; classes ")[2].split()
        assert +Counter(dict(zip(problem.sizes, map(int, claimed), strict=False))) == counts


@seeds(3 * CASES // 2)
def test_optima_are_those_of_brute_force(seed, tmp_path):
    random = Random(f"optima {seed}")
    best_of = random.choice([min, max])
    problem = draw_problem(random, tmp_path, best_of.__name__, certified=seed % 4 == 0)
    worth = problem.goal.of if problem.goal else int.bit_count
    # A goal of matches has a row for each size, and a goal of cards has one for all.
    rivals = [[hand for hand in problem.kept if hand.bit_count() == n] for n in problem.sizes]
    rivals = list(filter(None, rivals if problem.goal else [problem.kept]))

    def check(row, hands):
        example = problem.deck.read(row["example"])
        assert problem.classes.get(example) in {problem.classes[hand] for hand in hands}
        assert int(row["best"]) == worth(example) == best_of(map(worth, hands))
        assert int(row["n"]) == example.bit_count()

    is_one_run = not problem.goal or len(problem.sizes) == 1
    status, rows, claim = solve_somehow(problem, random, problem.words, may_shard=is_one_run)
    assert status == (0 if rivals else 1)
    rows = [row for row in rows if number(row["best"]) < math.inf]
    for row, hands in zip(rows, rivals, strict=True):
        check(row, hands)
        assert row["bound"] == row["best"]
    if claim:
        end = "most" if best_of is max else "fewest"
        assert claim.endswith(f"; {end} cards {rows[0]['best']}" if rows else "; no hand")
    # The search is not steered by every condition, so it need not find such a hand.
    if rows and is_one_run and not {"--where", "--maximal"} & {*problem.words}:
        search = [*problem.words, "--engine", "search", "--target", str(rows[0]["best"])]
        status, [row] = Runner(tmp_path / "search", random).solve(search)
        assert status == 0
        check(row, rivals[0])


# The engine that is killed, the engine that runs unbroken, and a problem that takes the first some
# tenths of a second. Those that end in `proof` are solved with a certificate.
LONGER_PROBLEMS = [
    "bound cards enumerate --deck pg:2,8 --group auto --meet line<=3 -n 14..16 --list proof",
    "cards bound enumerate --deck pg:2,11 --meet line<=3 --where collinear<=4 -n 12..17 --list",
    "sections cards enumerate --deck 2^9 --group affine --avoid quad -n 22..24 --list",
    "cards sections enumerate --deck 3^4 -n 9 --where set<=1 --by set",
    "bound cards min cards --deck pg:2,16 --avoid collinear --maximal",
    "bound cards max cards --deck pg:2,17 --avoid collinear proof",
]


def without_hands(rows):
    """Engines may choose other hands of the same classes, and list them in another order."""
    return Counter(
        tuple(cell for name, cell in row.items() if name not in ("hand", "example")) for row in rows
    )


@seeds(max(1, CASES * len(LONGER_PROBLEMS) // 20))
def test_a_run_that_is_killed_midway_agrees_with_another_engine(seed, tmp_path):
    random = Random(f"kills {seed}")
    killed, unbroken, *words = LONGER_PROBLEMS[seed % len(LONGER_PROBLEMS)].split()
    certified = words[-1] == "proof"
    words = words[:-1] if certified else words
    expected = Runner(tmp_path / "unbroken", random).solve([*words, "--engine", unbroken])[1]
    # With a quick processor, a slow disk or a busy machine, a run may end before it is killed.
    for attempt in range(20):
        runner = Runner(tmp_path / str(attempt), random, pause=0.002 * attempt)
        shards = random.choice([0, 2])
        status, rows = runner.solve([*words, "--engine", killed], shards, 2, certified)
        assert status == 0
        assert without_hands(rows) == without_hands(expected)
        if certified:
            runner.proved_claim()
        if runner.kills_midway:
            return
    pytest.fail("no kill came in the middle of a run")
