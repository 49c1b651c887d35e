"""solve, inspect, show, audit, init, completion and --watch."""

import os
import pty
import re
import signal
import subprocess
from pathlib import Path

import pytest
from PIL import Image

from sources import GOLFBED, SHUFFLE, wait_for, write_files

STUB = ["00000", "01110", "01210", "01110", "00000"]


def stub_at(column, of=2):
    rows = ("00000" * column + row + "00000" * (of - 1 - column) for row in STUB)
    return f"P2 {5 * of} 5 2 " + " ".join("".join(rows))


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        (b"*  \n   \n", "*1 \n11 \n"),
        (b"*  \r\n   ", "*1 \n11 \n"),
        ("*  \r\n   \r\n\r\n".encode("utf-16"), "*1 \n11 \n"),
        (b"\xef\xbb\xbf*..\n...\n", "*1.\n11.\n"),
        ("*··\n···\n".encode(), "*1·\n11·\n"),
        (b"", ""),
        (b"\n", "\n"),
    ],
)
def test_solve_reads_what_people_save(workspace, golfbed, typed, answer):
    Path("my gärden.txt").write_bytes(typed)
    assert golfbed("solve", "flower-field", "my gärden.txt").out == answer
    assert golfbed("solve", "flower-field", "--solution", "golfed.jq", input=typed).out == answer


@pytest.mark.parametrize(
    ("arguments", "typed", "says"),
    [
        (["flower-field"], b"  *\n*\n", "An editor may have trimmed the trailing spaces"),
        (["flower-field"], b"*\n\x8a\n", "stdin:2: byte 0x8a"),
        (["flower-field", "--solution", "golfed"], b"x*\n", "stdin: unknown character"),
        (["flower-field", "--solution", "golfd"], b"*\n", "Did you mean"),
        (["direction-changers"], b"+-+ \n|R| \n+-+ \n", "stdin: a row ends in a space"),
        (["random-walk"], b"2 2", "expected 3 values (w h s), found 2"),
        (["random-walk"], b"2 2 x", "s should be a value like"),
        (["random-walk"], b"2 2 5", "s from 0 to w × h"),
        (["random-walk", "-o", "a.jpg"], b"2 2 2", "must end in"),
        (["random-walk", "-o", "no/a.png"], b"2 2 2", "no/a.png: No such file"),
        (["flower-field", "--animate", "-o", "a.gif"], b"*", "has no animation"),
    ],
)
def test_solve_refuses_bad_input(workspace, golfbed, arguments, typed, says):
    result = golfbed("solve", *arguments, input=typed)
    assert (result.status, result.out) == (2, "")
    assert says in result.err


def test_a_crash_in_a_namesake_of_the_reference_is_not_blamed_on_the_input(workspace, golfbed):
    Path("readable.py").write_text("lambda garden:1/0")
    result = golfbed("solve", "flower-field", "--solution", "readable.py", input="* ")
    assert result.status == 1
    assert "readable.py: ZeroDivisionError" in result.err


def test_solve_shows_a_picture(workspace, golfbed):
    assert golfbed("solve", "random-walk", input="1 1 1").out == ".....\n.###.\n.#o#.\n.###.\n.....\n"


@pytest.mark.parametrize("name", ["walk.png", "walk.WEBP", "walk.gif"])
def test_a_written_picture_is_legal(workspace, golfbed, name):
    golfbed("solve", "random-walk", "--input", "4 3 9", "-o", name, "--scale", 3)
    assert Image.open(name).size == (60, 45)
    assert golfbed("inspect", "random-walk", "--input", "4 3 9", name).status == 0


def test_the_animation_ends_in_a_legal_walk(workspace, golfbed):
    golfbed(
        "solve", "random-walk", "--input", "3 3 9", "--animate", "--delay", 70, "--scale", 2, "-o", "a.gif"
    )
    with Image.open("a.gif") as gif:
        assert (gif.info["duration"], gif.size) == (70, (30, 30))
        assert gif.n_frames > 9
        gif.seek(gif.n_frames - 1)
        gif.convert("RGB").save("last.png")
    assert golfbed("inspect", "random-walk", "--input", "3 3 9", "last.png").status == 0


@pytest.mark.parametrize(("lefts", "status"), [(60, "passed"), (115, "biased")])
def test_inspect_tests_the_distribution(workspace, golfbed, lefts, status):
    write_files(workspace, {f"out/{number}.pgm": stub_at(number >= lefts) for number in range(120)})
    assert golfbed("inspect", "random-walk", "--input", "2 1 1", "out", "--json").json["status"] == status


def test_inspect_says_when_it_has_too_few(workspace, golfbed):
    Path("a.pgm").write_text(stub_at(0), encoding="utf-16")
    assert "was not tested" in golfbed("inspect", "random-walk", "--input", "2 1 1", "a.pgm").out


def test_inspect_marks_the_offending_cell(workspace, golfbed):
    Path("a.pgm").write_text(stub_at(1))
    result = golfbed("inspect", "random-walk", "--input", "2 1 2", "a.pgm", "-o", "marked.png")
    assert result.status == 1
    assert "row 1, column 2: wrong step count" in result.out
    assert "\n       ^^^^^\n" in result.out
    marked = Image.open("marked.png")
    assert marked.getpixel((301, 1)) == (230, 0, 40) != marked.getpixel((1, 1))


def test_inspect_judges_text(workspace, golfbed):
    write_files(workspace, {"right.txt": "*1 1*\r\n", "wrong.txt": "*1 2*\n"})
    outputs = golfbed("inspect", "flower-field", "--input", "*   *", "right.txt", "wrong.txt", "--json").json
    assert [each["status"] for each in outputs["outputs"]] == ["passed", "wrong"]


def test_show(workspace, golfbed):
    assert "Random Walk" in golfbed("show").out
    rules = golfbed("show", "flower-field").out
    assert all(
        text in rules for text in ("# Flower Field", "annotate(garden)", "jq -s -R -c", "--variant dots")
    )


@pytest.mark.parametrize(
    ("files", "subject", "says"),
    [
        ({}, None, ""),
        (
            {"exercises/shuffle/checker.py": "def check(given, answer): return ()"},
            "checker.py",
            "accepts the junk",
        ),
        (
            {"exercises/shuffle/checker.py": "def check(given, answer): answer + 1"},
            "checker.py",
            "crashes on the junk",
        ),
        ({"solutions/shuffle/readable.py": "lambda n:[]"}, "readable.py", "wrong: not a permutation"),
        (
            {"solutions/shuffle/wrong/sorted.py": "lambda n:1/0"},
            "wrong/sorted.py",
            "should be biased, but is crashed",
        ),
        (
            {
                "solutions/shuffle/wrong/solutions.yaml": "version: 1\n"
                "solutions: {sorted.py: {status: biased, says: zebra}}"
            },
            "wrong/sorted.py",
            "should say 'zebra'",
        ),
        (
            {
                "exercises/shuffle/generator.py": "import random\n"
                "def generate(rng):\n while 1:yield {'n':random.randint(1,4)}"
            },
            "generator.py",
            "the same seed gives other cases",
        ),
    ],
)
def test_audit(workspace, golfbed, files, subject, says):
    solutions = {
        "solutions/shuffle/readable.py": "import random\nlambda n:random.sample(range(n),n)",
        "solutions/shuffle/wrong/sorted.py": "lambda n:[*range(n)]",
        "solutions/shuffle/wrong/solutions.yaml": "version: 1\nsolutions: {sorted.py: {status: biased}}",
    }
    write_files(workspace, SHUFFLE | solutions | files)
    result = golfbed("audit", "shuffle", "--json")
    failed = {
        each["subject"]: each["detail"] for each in result.json["findings"] if each["status"] == "failed"
    }
    assert result.status == bool(subject)
    assert says in failed[subject] if subject else not failed


def test_init_never_overwrites(tmp_path, monkeypatch, golfbed):
    monkeypatch.chdir(tmp_path)
    assert "golfbed init" in golfbed("submit", "flower-field", "a.py").err
    golfbed("init", "my golf")
    golf = tmp_path / "my golf/solutions/flower-field/golfed.py"
    assert golfbed("check", "flower-field", golf).status == 0
    golf.write_text("mine")
    assert "left alone" in golfbed("init", "my golf").out
    assert golf.read_text() == "mine"


def test_a_workspace_is_found_from_below(double, golfbed, monkeypatch):
    monkeypatch.chdir(double / "exercises")
    assert "double" in golfbed("show").out


@pytest.mark.parametrize(
    ("words", "completed"),
    [
        ("golfbed che", "check"),
        ("golfbed check flo", "flower-field"),
        ("golfbed show flower-field golfed.j", "golfed.jq"),
        ("golfbed solve flower-field --solution golfed.j", "golfed.jq"),
        ("golfbed check flower-field --variant ", "dots"),
    ],
)
def test_completion(workspace, golfbed, words, completed):
    assert "_GOLFBED_COMPLETE" in golfbed("completion", "bash").out
    asked = {"_GOLFBED_COMPLETE": "bash_complete", "COMP_WORDS": words, "COMP_CWORD": str(words.count(" "))}
    answer = subprocess.run(GOLFBED, env=os.environ | asked, capture_output=True, text=True)
    assert f"plain,{completed}" in answer.stdout.split()


@pytest.mark.parametrize(("variables", "coloured"), [({"NO_COLOR": ""}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_on_a_terminal(double, variables, coloured):
    Path("a.py").write_text("lambda n:2*n")
    screen, terminal = pty.openpty()
    subprocess.run(
        [*GOLFBED, "check", "double", "a.py"], stdout=terminal, env=os.environ | {"TERM": "xterm"} | variables
    )
    shown = os.read(screen, 9999)
    os.close(screen), os.close(terminal)
    assert b"passed" in shown
    assert (b"\x1b[" in shown) == coloured


def test_watch_follows_saves_and_renames(double, tmp_path):
    log, source = tmp_path / "log", Path("a.py")
    source.write_text("f=lambda n:2*n")

    def save_by_renaming(text, shown):
        Path("a.py~").write_text(text)
        Path("a.py~").replace(source)
        wait_for(lambda: shown in log.read_text())

    with (
        log.open("w") as out,
        subprocess.Popen([*GOLFBED, "check", "double", "a.py", "--watch"], stdout=out) as process,
    ):
        try:
            wait_for(lambda: "Watching" in log.read_text())
            save_by_renaming("lambda n:2*n", "Better by 2 bytes: 14 → 12")
            save_by_renaming("lambda n:n", "if it passed: Better by 2 bytes: 12 → 10")
            assert "expected 2, got 1" in log.read_text()
            source.write_text("lambda n:n+n+0")
            wait_for(lambda: "a.py: Worse by 2 bytes: 12 → 14" in log.read_text())
            save_by_renaming("lambda n:n+n+0+0", "a.py: Worse by 4 bytes: 12 → 16")
            kept = re.findall("The best passing save, 12 bytes, is kept as (.*)", log.read_text())
            assert Path(kept[-1]).read_text() == "lambda n:2*n"
            cases = double / "canonical-data/double.yaml"
            cases.write_text(cases.read_text().replace("expected: 16", "expected: 17"))
            wait_for(lambda: "expected 17, got 16" in log.read_text())
        finally:
            process.send_signal(signal.SIGTERM)


def test_watch_follows_a_change_of_rules(double, tmp_path):
    log, listed = tmp_path / "log", "solutions/double/solutions.yaml"
    write_files(double, {"solutions/double/a.py": "while 1:print(2*int(input()))", listed: "version: 1\n"})
    with (
        log.open("w") as out,
        subprocess.Popen([*GOLFBED, "check", "double", "--watch"], stdout=out) as process,
    ):
        try:
            wait_for(lambda: "Watching" in log.read_text())
            assert "crashed" not in log.read_text()
            write_files(double, {listed: "version: 1\nsolutions: {a.py: {strict: true}}\n"})
            wait_for(lambda: "the strict rules need a clean exit" in log.read_text())
        finally:
            process.send_signal(signal.SIGTERM)
