"""golfbed.Judge, as a program uses it."""

import gc
import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import golfbed
from sources import GARDEN_FUNCTION, wait_for


def children():
    stats = (path.read_text() for path in Path("/proc").glob("[0-9]*/stat") if path.exists())
    return {stat.split()[0] for stat in stats if int(stat.rpartition(")")[2].split()[1]) == os.getpid()}


@pytest.fixture
def judge(double):
    with golfbed.Judge("double") as judge:
        yield judge


def test_a_verdict(judge, double, capfd):
    before = set(double.rglob("*"))
    verdict = judge.check("lambda n:2*n#é\n")
    assert isinstance(verdict, golfbed.Verdict)
    assert (verdict.status, verdict.bytes, verdict.chars, verdict.message) == ("passed", 15, 14, "")
    verdict = judge.check(b"lambda n:n+2")
    assert (verdict.passed, verdict.message, verdict.failure.case) == (
        False,
        "expected 2, got 3",
        'case "twice 1"',
    )
    assert (set(double.rglob("*")), *capfd.readouterr()) == (before, "", "")


@pytest.mark.parametrize(
    ("source", "language", "passes"),
    [
        ("lambda n:2*n", "python", True),
        ("lambda n:2*n%16", "python", False),
        ("lambda n:(", "python", False),
        ("print(2*int(input()))", "python", True),
        ("print(2*int(input())%16)\n", "python", False),
        ("print<>*2", "perl", True),
        ("print<>*3", "perl", False),
        ("fromjson*2", "jq", True),
        ("fromjson*3", "jq", False),
    ],
)
def test_passes_agrees_with_check(judge, source, language, passes):
    assert (judge.passes(source, language), judge.check(source, language=language).passed) == (passes, passes)


def test_rules(judge):
    source = "while 1:print(2*int(input()))"
    assert judge.passes(source)
    assert judge.check(source, rules=golfbed.Rules(strict=True)).status == "crashed"
    assert not judge.passes(source, rules=golfbed.Rules(form="function"))


def test_bad_usage(judge):
    with pytest.raises(golfbed.GolfbedError, match="Did you mean 'double'"):
        golfbed.Judge("duble")
    with pytest.raises(golfbed.GolfbedError, match="Did you mean 'python'"):
        judge.check("", language="pyton")
    with pytest.raises(golfbed.GolfbedError, match="no variant 'dots'"):
        judge.check("", rules=golfbed.Rules(variant="dots"))
    with pytest.raises(golfbed.GolfbedError, match="can only be programs"):
        judge.passes("", "awk", rules=golfbed.Rules(form="function"))
    judge.close()
    with pytest.raises(golfbed.GolfbedError, match="closed"):
        judge.check("")


@pytest.mark.parametrize("form", ["{}\nlambda n:2*n", "{}\nprint(2*int(input()))"])
@pytest.mark.parametrize(
    ("leave", "find"),
    [
        ("import builtins;builtins.k=1", "import builtins;k"),
        ("import math;math.k=1", "import math;math.k"),
        ("import os;os.environ['K']='1'", "import os;os.environ['K']"),
        ("open('k','w')", "open('k')"),
    ],
)
def test_no_state_leaks_from_one_source_to_the_next(judge, form, leave, find):
    assert judge.passes(form.format(f"{leave};{find}"))
    assert judge.check(form.format(find)).cases == 0
    assert not judge.passes(form.format(find))


def test_what_one_source_built_is_gone_for_the_next(judge):
    assert judge.passes('main(n){scanf("%d",&n);printf("%d",n*2);}', "c")
    assert not judge.passes("main(){}", "c")


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_processes_stay_warm_and_end_with_the_judge(workspace):
    before, modules = children(), set(sys.modules)
    with golfbed.Judge("flower-field", jobs=1) as judge:
        seed = judge.check(GARDEN_FUNCTION).seed
        warm = children()
        assert not judge.passes("lambda g:g")
        assert (judge.check(GARDEN_FUNCTION + "#").seed, children()) == (seed, warm)
    assert warm > before == children()
    assert not [name for name in sys.modules.keys() - modules if "exercise_" in name]
    golfbed.Judge("flower-field").passes("lambda g:g")
    gc.collect()
    assert children() == before


@pytest.mark.parametrize("forks", [True, False])
def test_one_request_is_cancelled_and_the_others_go_on(double, tmp_path, monkeypatch, forks):
    if not forks:
        monkeypatch.delattr(os, "fork")
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    (double / "exercises/double/exercise.yaml").write_text("version: 1\nlimits: {seconds: 100}\n")
    cancel, waiting = threading.Event(), "import time\nlambda n:[open('started','w'),time.sleep({})]and 2*n"
    with golfbed.Judge("double") as judge, ThreadPoolExecutor() as threads:
        stuck = threads.submit(judge.check, waiting.format(100), cancel=cancel)
        other = threads.submit(judge.check, waiting.format(0.2))
        wait_for(lambda: len(list(tmp_path.glob("*/scratch/started"))) >= 2)
        cancel.set()
        with pytest.raises(golfbed.Cancelled):
            stuck.result(timeout=20)
        assert other.result().passed
        assert judge.passes("lambda n:2*n")


@pytest.mark.parametrize("seconds", [-1, 0, float("nan"), 3601])
def test_a_time_limit_out_of_range_is_refused(double, seconds):
    with pytest.raises(golfbed.GolfbedError, match="time_limit must be"):
        golfbed.Judge("double", time_limit=seconds)
