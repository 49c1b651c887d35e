"""A learner's way in, and what helps when a solution is wrong."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from sources import GOLFBED, ROOT

DOUBLING = "def double(n):\n    return 2 * n\n"


@pytest.mark.parametrize("language", ["python", "javascript", "ruby", "perl", "jq", "bash"])
@pytest.mark.parametrize("exercise", ["flower-field", "direction-changers"])
def test_a_stub_runs_as_far_as_its_own_message(workspace, golfbed, exercise, language):
    name = golfbed("start", exercise, "--language", language).out.split()[1].rstrip(".")
    (card,) = golfbed("check", exercise, name, "--json").json["solutions"]
    if card["status"] == "skipped" and not os.environ.get("CI"):
        pytest.skip(f"needs {language}")
    assert card["status"] == "crashed"
    assert "write your solution here" in card["message"] + card["failure"]["stderr"]


def test_a_stub_is_typed_from_the_cases_and_replaces_no_file(workspace, golfbed):
    golfbed("start", "flower-field")
    stub = Path("flower_field.py")
    assert "def annotate(garden: list[str]) -> list[str]:" in stub.read_text()
    stub.write_text("mine")
    assert (golfbed("start", "flower-field").status, stub.read_text()) == (2, "mine")


def test_a_workspace_without_solutions_still_generates_cases(tmp_path, monkeypatch, golfbed):
    monkeypatch.chdir(tmp_path)
    golfbed("init", "--no-solutions")
    assert [path.name for path in Path("solutions").rglob("*")] == [".gitkeep"]
    right = ROOT / "solutions/flower-field/golfed.py"
    (card,) = golfbed("check", "flower-field", right, "--json").json["solutions"]
    assert card["status"] == "passed"
    assert card["cases"] > 200


def test_prints_show_on_a_pass_only_when_asked(double, golfbed):
    Path("mine.py").write_text("def double(n):\n    print('saw', n)\n    return 2 * n\n")
    assert "saw 1" not in golfbed("check", "double", "mine.py").out
    assert "saw 1" in golfbed("check", "double", "mine.py", "-s").out
    solved = golfbed("solve", "double", "--solution", "mine.py", input="4")
    assert (solved.out.strip(), solved.err.strip()) == ("8", "saw 4")


# "hi" is also part of "within the time limit".
@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("function.py", "def double(n):\n    print('hi')\n    while 1: 0"),
        ("program.py", "input()\nprint('hi')\nwhile 1: 0"),
        ("killed.py", "import os\ninput()\nprint('hi')\nos.abort()"),
        ("program.pl", '<>;print"hi\\n";1while 1'),
        ("filter.jq", '"hi"|debug|error'),
    ],
)
def test_a_print_before_the_end_is_not_lost(double, golfbed, name, source):
    Path(name).write_text(source)
    shown = golfbed("check", "double", name, "--time-limit", "0.2").out
    assert "It printed:\n    hi\n" in shown or '["DEBUG:","hi"]' in shown


def test_a_traceback_has_the_users_lines_and_no_others(judge):
    card = judge("double", "def half(n):\n    return n // 0\ndef double(n):\n    return half(n)\n")
    trace = card["failure"]["stderr"]
    assert [line.strip() for line in trace.splitlines()[:4]] == [
        'File "mine.py", line 4, in double',
        "return half(n)",
        'File "mine.py", line 2, in half',
        "return n // 0",
    ]


def test_a_syntax_error_far_along_a_line_has_its_caret(double, golfbed):
    Path("mine.py").write_text("double=lambda n:" + "1+" * 62 + ")")
    lines = golfbed("check", "double", "mine.py").out.splitlines()
    at = next(number for number, line in enumerate(lines) if line.strip() == "^")
    assert lines[at - 1][lines[at].index("^")] == ")"
    assert any("column 141" in line for line in lines)


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        (DOUBLING + "print(double(input()))", "ran as a program, as line 3 reads stdin"),
        ("def double(n):\n    breakpoint()", "golfbed debug"),
    ],
)
def test_a_common_slip_gets_advice(double, golfbed, source, advice):
    Path("mine.py").write_text(source)
    assert advice in golfbed("check", "double", "mine.py").out


def debug(source, *flags, typed):
    Path("mine.py").write_text(source)
    command = [*GOLFBED, "debug", "double", "mine.py", *flags]
    done = subprocess.run(command, input=typed, capture_output=True, text=True, timeout=60, check=False)
    return done.returncode, done.stdout + done.stderr


def test_the_debugger_stops_at_the_exception_of_the_failing_case(double):
    status, shown = debug("def double(n):\n    return 2 * n + 0 // (n - 5)\n", typed="p n * 1001\nq\n")
    assert status == 1
    assert "5005" in shown


def test_the_debugger_stops_at_a_breakpoint_of_a_program_that_has_its_own_stdin(double):
    source = "n = int(input())\nbreakpoint()\nprint(2 * n)\n"
    status, shown = debug(source, "--case", "twice 7", typed="p n * 1001\nc\n")
    assert status == 0
    assert "7007" in shown


@pytest.mark.skipif(sys.platform != "linux", reason="needs Landlock")
def test_the_debugger_is_confined(double):
    _, shown = debug("def double(n):\n    1 / 0\n", typed=f"open({str(double / 'made')!r}, 'w')\nq\n")
    assert "PermissionError" in shown
    assert not (double / "made").exists()


def test_keep_going_gives_each_case_its_result(judge):
    card = judge("double", "def double(n):\n    return 2 * n + n % 2 + 0 // (n - 4)\n", "--keep-going")
    assert card["cases"] == 3
    assert [each["status"] for each in card["results"]] == [
        *("wrong", "passed", "wrong", "crashed"),
        *("wrong", "passed", "wrong", "passed"),
    ]


def test_keep_going_gives_one_count_and_groups_the_failures(workspace, golfbed):
    Path("mine.py").write_text("annotate=lambda g:g")
    first, second = (golfbed("check", "flower-field", "mine.py", "--keep-going").out for _ in range(2))
    counts = [line for out in (first, second) for line in out.splitlines() if "cases passed" in line]
    assert counts == [counts[0]] * 2
    assert len(first.splitlines()) < 30


def test_keep_going_fits_the_terminal_and_is_repeated(workspace, golfbed, monkeypatch):
    monkeypatch.setattr("golfbed._cli.console.columns", lambda: 60)
    Path("mine.py").write_text("annotate=lambda g:g")
    out = golfbed("check", "flower-field", "mine.py", "--keep-going").out
    also = out[out.index("    Also ") : out.index(" more.\n") + 6].splitlines()
    assert len(also) > 1
    assert max(map(len, also)) <= 60
    assert "Again: golfbed check flower-field mine.py --seed 0 --keep-going\n" in out


def test_keep_going_gives_up_on_endless_loops(judge):
    card = judge("double", "def double(n):\n    while 1: 0", "--keep-going", "--time-limit", "0.1")
    assert [each["status"] for each in card["results"]] == ["timeout"] * 3 + ["skipped"] * 5


def test_the_debugger_stops_in_the_users_code_when_a_library_raises(double):
    _, shown = debug("import json\ndef double(n):\n    json.loads('{')\n", typed="p n + 1000\nq\n")
    assert "1001" in shown
