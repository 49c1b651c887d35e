"""submit and board: nothing is lost, and no score is stale."""

import subprocess
import sys
from pathlib import Path

import pytest

from sources import GOLFBED, write_files


def snapshot(root):
    return {path: path.read_bytes() for path in (root / "solutions").rglob("*") if path.is_file()}


@pytest.fixture
def submit(double, golfbed):
    def store(source, *flags, name="mine.py"):
        Path(name).write_bytes(source.encode())
        return golfbed("submit", "double", name, *flags)

    return store


def ranks(golfbed):
    rows = golfbed("board", "double", "--json").json["solutions"]
    return [(row["name"], row["rank"], row["language_rank"], row["bytes"]) for row in rows]


def test_a_pass_is_stored_as_scored_and_ranked(submit, double):
    submit("lambda n:2*n", "--name", "best")
    result = submit("\ufefff=lambda n:n+n\r\n")
    assert "14 bytes: rank 2 overall and 2 in python; 2 bytes behind best.py." in result.out
    assert (double / "solutions/double/mine.py").read_bytes() == b"f=lambda n:n+n"


def test_the_stored_bytes_are_not_trimmed_again(submit, golfbed):
    assert submit("lambda n:2*n\n\n", "--json").json["solutions"][0]["bytes"] == 13
    assert ranks(golfbed) == [("mine.py", 1, 1, 13)]


@pytest.mark.parametrize(
    ("ending", "cost"), [("\n\n\n", "2 bytes"), (" \n", "1 byte"), ("\n  \n", "3 bytes")]
)
def test_invisible_bytes_at_the_end_are_pointed_out(submit, ending, cost):
    assert f"at the end still count: {cost}." in submit("lambda n:2*n" + ending).out


def test_a_failing_file_changes_nothing(submit, double):
    submit("lambda n:2*n")
    before = snapshot(double)
    result = submit("lambda n:3*n")
    assert (result.status, snapshot(double)) == (1, before)
    assert "Not stored." in result.out


def test_every_version_is_kept(submit, double, golfbed):
    (double / "solutions/double").mkdir()
    (double / "solutions/double/mine.py").write_text("lambda n: 2 * n\n")
    assert "Better by 3 bytes: 15 → 12." in submit("lambda n:2*n").out
    assert "Worse by 2 bytes: 12 → 14." in submit("f=lambda n:2*n").out
    kept = {path.read_text() for path in (double / "solutions/double/history/mine.py").glob("*.py")}
    assert kept == {"lambda n: 2 * n\n", "lambda n:2*n", "f=lambda n:2*n"}
    history = golfbed("board", "double", "--json").json["solutions"][0]["history"]
    assert [version["bytes"] for version in history] == [15, 12, 14]


@pytest.mark.parametrize("author", ["1e3", "no", "012", "Zoë: #1", "0o17", "<<"])
def test_any_author_reads_back(submit, golfbed, author):
    submit("lambda n:2*n", "--author", author)
    assert golfbed("board", "double", "--json").json["solutions"][0]["author"] == author


def test_a_first_release_history_opens(double, golfbed):
    folder = double / "solutions/double/history/old.py"
    folder.mkdir(parents=True)
    (double / "solutions/double/old.py").write_text("lambda n:2*n")
    (folder / "history.yaml").write_text(
        "version: 1\nsubmissions:\n- sha256: abc\n  bytes: 20\n  date: '2026-12-25T07:00:00.000+00:00'\n"
        "  author: someone\n  language_version: Python 3.11.7\n  strict: true\n  form: function\n"
    )
    (row,) = golfbed("board", "double", "--json").json["solutions"]
    assert (row["rank"], row["strict"], row["author"], row["history"][0]["bytes"]) == (1, True, "someone", 20)


def test_ties_share_a_rank_with_the_earlier_first(submit, golfbed):
    submit("lambda n:n+n", "--name", "z")
    submit("lambda n:2*n", "--name", "a")
    submit("print(2*<>)  ", name="p.pl")
    submit("f=lambda n:2*n", "--name", "b")
    assert ranks(golfbed) == [("z.py", 1, 1, 12), ("a.py", 1, 1, 12), ("p.pl", 3, 1, 13), ("b.py", 4, 3, 14)]


@pytest.mark.parametrize(
    "name", ["../x", "/tmp/x", "a/b", "a\\b", "..", ".hidden", "", "a\nb", "-x", "x" * 300]
)
def test_a_name_cannot_escape(submit, double, name):
    before = snapshot(double)
    result = submit("lambda n:2*n", f"--name={name}")
    assert (result.status, snapshot(double)) == (2, before)


def test_the_reference_cannot_be_replaced(workspace, golfbed):
    result = golfbed("submit", "flower-field", "solutions/flower-field/golfed.py", "--name", "Readable")
    assert result.status == 2
    assert "is the reference" in result.err


def test_a_variant_stays_with_its_solution(workspace, golfbed):
    golfbed("submit", "flower-field", "solutions/flower-field/wrong/dots.jq", "--variant", "dots")
    (card,) = golfbed("check", "flower-field", "solutions/flower-field/dots.jq", "--json").json["solutions"]
    assert (card["status"], card["variant"]) == ("passed", "dots")


def test_a_new_case_takes_the_rank_but_not_the_file(submit, double, golfbed):
    submit("lambda n:2*n%20")
    with (double / "canonical-data/double.yaml").open("a") as file:
        file.write("  - {description: large, property: double, input: {n: 50}, expected: 100}\n")
    assert ranks(golfbed) == [("mine.py", None, None, 15)]
    assert 'case "large": expected 100, got 0' in golfbed("board", "double").out
    assert (double / "solutions/double/mine.py").exists()


def test_only_a_changed_source_is_judged_again(submit, double, golfbed):
    seed = submit("lambda n:2*n", "--json").json["seed"]
    assert golfbed("board", "double", "--json").json["solutions"][0]["seed"] == seed
    (double / "solutions/double/mine.py").write_text("lambda n:n")
    assert ranks(golfbed) == [("mine.py", None, None, 10)]


def test_a_partial_check_earns_no_rank(double, golfbed):
    (double / "solutions/double").mkdir()
    (double / "solutions/double/six.py").write_text("lambda n:6")
    assert golfbed("check", "double", "--case", "twice 3").status == 0
    assert ranks(golfbed) == [("six.py", None, None, 10)]


def test_luck_does_not_undo_a_wrong_answer(submit):
    source = "import random\nlambda n:2*n*(random.random()>.1)"
    results = [submit(source, "--seed", seed, "--name", f"s{seed}") for seed in range(12)]
    statuses = [result.status for result in results]
    assert set(statuses[statuses.index(1) :]) == {1}
    assert any("from an earlier run" in result.out for result in results)


def test_submissions_at_once_all_land(double, golfbed):
    commands = []
    for number in range(4):
        Path(f"{number}.py").write_text("lambda n:2*n" + " " * number)
        commands.append(
            [*GOLFBED, "submit", "double", f"{number}.py", "--name", "shared" if number else "alone"]
        )
    processes = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for command in commands]
    assert [process.wait() for process in processes] == [0] * 4
    rows = golfbed("board", "double", "--json").json["solutions"]
    assert [sorted(version["bytes"] for version in row["history"]) for row in rows] == [[12], [13, 14, 15]]


KILLED_AT_A_RENAME = """
import os, sys
from golfbed._cli.commands import run
left, rename = int(sys.argv[1]), os.replace
def dying(source, target):
    global left
    if "solutions" in str(target) and (left := left - 1) < 0:
        os.kill(os.getpid(), 9)
    rename(source, target)
os.replace = dying
run(["submit", "double", "new.py", "--name", "mine"])
"""


@pytest.mark.parametrize("renames", range(3))
def test_a_kill_leaves_the_store_whole(submit, golfbed, renames):
    submit("f=lambda n:2*n")
    Path("new.py").write_text("lambda n:2*n")
    assert subprocess.run([sys.executable, "-c", KILLED_AT_A_RENAME, str(renames)]).returncode == -9
    assert ranks(golfbed) == [("mine.py", 1, 1, 14)]
    assert submit("lambda n:2*n").status == 0


def test_markdown(submit, double, golfbed):
    submit("lambda n:2*n#```", "--name", "my_golf", "--author", "a|b")
    (double / "solutions/double/my_golf.py.md").write_text("It *doubles*.\n")
    assert "| 1 | my\\_golf.py | 16 | Python | 1 | a\\|b |" in golfbed("board", "double", "--markdown").out
    answer = golfbed("show", "double", "my_golf", "--markdown").out
    assert answer == "# Python, 16 bytes\n\n````python\nlambda n:2*n#```\n````\n\nIt *doubles*.\n"


def test_a_rank_that_rests_on_unchecked_solutions_is_provisional(submit, double, golfbed):
    write_files(double, {"solutions/double/short.py": "lambda n:n"})
    (first,) = submit("lambda n:2*n", "--json").json["solutions"]
    assert (first["rank"], first["provisional"]) == (2, True)
    assert "golfbed board double" in submit("lambda n:2*n").out
    golfbed("board", "double")
    (second,) = submit("lambda n:2*n", "--json").json["solutions"]
    assert (second["rank"], second["provisional"]) == (1, False)


def test_every_submission_draws_new_cases(submit):
    assert len({submit("lambda n:2*n", "--json").json["seed"] for _ in range(3)}) > 1
