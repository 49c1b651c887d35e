"""Other people's machines, as far as Linux can stand in for them. docs/systems.md lists the rest."""

import json
import os
import shutil
import signal
import site
import subprocess
import sys
import venv
from contextlib import closing
from pathlib import Path

import pytest

from golfbed._cli.wildcards import expanded
from golfbed._exercise.languages import Languages
from golfbed._model.exercise import Limits
from golfbed._model.run import Request
from golfbed._runtimes.registry import Runtimes
from golfbed._runtimes.runner import Allowance
from golfbed._sandbox import blanks
from sources import GOLFBED, ROOT, wait_for, write_files

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these imitate other systems on Linux")

DOUBLING = "print(2*int(input()))"


def scripts(root, files):
    write_files(root, files)
    for name in files:
        (root / name).chmod(0o755)


def language(entry):
    Path("languages.yaml").write_text(f"version: 1\nlanguages:\n  {entry}\n")


@pytest.fixture
def wardens_begin_with(monkeypatch):
    return lambda code: monkeypatch.setattr(
        blanks, "_BOOTSTRAP", f"exec({code!r}, {{}}); {blanks._BOOTSTRAP}"
    )


def test_frames_are_readable_in_an_old_code_page(workspace):
    command = [*GOLFBED, "check", "flower-field", "solutions/flower-field/wrong/six_for_seven.py"]
    shown = subprocess.run(
        command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True
    ).stdout
    assert b"|* *|   |*7*|<     |*6*|<" in shown
    assert shown.isascii()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("solve x --input * --solution *", "solve x --input * --solution *"),
        ("submit x --author ~ *.py --strict *.js", "submit x --author ~ a.py b.py --strict [c].js c.js"),
        ("check x [c].js none*", "check x [c].js none*"),
        ("solve x ~/in -o ~/*", "solve x /home/me/in -o /home/me/*"),
    ],
)
def test_windows_expands_only_the_names_of_files(tmp_path, monkeypatch, typed, meant):
    write_files(tmp_path, dict.fromkeys(("a.py", "b.py", "c.js", "[c].js"), ""))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", "/home/me")
    assert expanded(typed.split()) == meant.split()


MANAGER = """#!/bin/sh
[ -x "$HOME/versions/$CHOSEN/bin/$2" ] || { echo "version $CHOSEN is not installed" >&2; exit 1; }
[ "$1" = which ] && echo "$HOME/versions/$CHOSEN/bin/$2"
"""


@pytest.mark.parametrize("shim", ['exec "{}" exec "${{0##*/}}" "$@"', 'exec {} exec "zed" "$@" # asdf', None])
def test_a_version_manager_chooses_the_version(double, tmp_path, shim):
    home = tmp_path / "home"
    zed = '#!/bin/sh\n[ "$1" = -v ] && echo {} || . "$1"'
    scripts(home, {"bin/mise": MANAGER, **{f"versions/{n}/bin/zed": zed.format(n) for n in ("1.0", "2.0")}})
    scripts(home, {"shims/zed": "#!/bin/sh\n" + (shim or "").format(home / "bin/mise")})
    if not shim:
        (home / "shims/zed").unlink()
        (home / "shims/zed").symlink_to(home / "bin/mise")
    language('zed: {extensions: [.z], run: [zed, "{source}"], version_command: [zed, -v], install: get it}')
    Path("a.z").write_text("read n;echo $((2*n))")

    def check(version):
        given = {"HOME": str(home), "CHOSEN": version, "PATH": f"{home}/shims:{os.environ['PATH']}"}
        command = [*GOLFBED, "check", "double", "a.z", "--json"]
        (card,) = json.loads(subprocess.run(command, env=os.environ | given, capture_output=True).stdout)[
            "solutions"
        ]
        return card["status"], card["language_version"], card["message"]

    assert check("2.0") == ("passed", "2.0", "")
    status, _, message = check("3.0")
    assert (status, message.endswith("the manager says: version 3.0 is not installed")) == ("skipped", True)


ZED = """#!/bin/sh
cat "${0%/bin/zed}/NEEDED" >/dev/null || { echo "Fatal error: cannot go on" >&2; exit 1; }
. "$1"
"""


@pytest.mark.parametrize(
    "needed", ["ssl/openssl.cnf", "share/zed/data", "x86_64-conda-linux-gnu/sysroot/a.h"]
)
def test_a_language_from_conda_finds_its_files(judge, tmp_path, needed):
    scripts(
        tmp_path / "env", {"bin/zed": ZED.replace("NEEDED", needed), needed: "", "conda-meta/history": ""}
    )
    language(f'zed: {{extensions: [.z], run: [{tmp_path}/env/bin/zed, "{{source}}"], echo: cat}}')
    assert judge("double", "read n;echo $((2*n))", name="a.z")["status"] == "passed"


def test_a_failed_self_test_gives_its_cause_and_no_hint_to_install(judge, tmp_path):
    if "files" in judge("double", DOUBLING)["unprotected"]:
        pytest.skip("this kernel hides no file")
    scripts(tmp_path / "home", {"bin/zed": ZED.replace("NEEDED", "share/private"), "share/private": ""})
    language(
        f'zed: {{extensions: [.z], run: [{tmp_path}/home/bin/zed, "{{source}}"], echo: cat, install: apt}}'
    )
    assert judge("double", "", name="a.z")["message"] == (
        f"zed fails its self-test: cat: {tmp_path}/home/share/private: Permission denied. "
        "If confinement hides what it needs, add that to `read` in languages.yaml."
    )


def test_the_reference_is_not_blamed_for_a_python_that_cannot_start(judge):
    language("python: {env: {PYTHONHOME: /nowhere}}")
    card = judge("flower-field", ".", name="a.jq")
    assert "the reference cannot run: Python fails its self-test: " in card["message"]


def test_a_venv_by_a_relative_path_whose_packages_are_links(double, tmp_path):
    venv.create(tmp_path / "venv", symlinks=True)
    (packages,) = tmp_path.glob("venv/lib/*/site-packages")
    (packages / "outer.pth").write_text("\n".join([*site.getsitepackages(), str(ROOT / "runner")]))
    files = {"linked.py": "two = 2", "linked-1.dist-info/METADATA": ""}
    write_files(tmp_path / "cache/archive/a1", files)
    for name in files:  # As `uv pip install --link-mode symlink` leaves them.
        (packages / name).parent.mkdir(exist_ok=True)
        (packages / name).symlink_to(tmp_path / "cache/archive/a1" / name)
    write_files(double, {"a.py": "import linked\nlambda n:linked.two*n", "a.jq": ".[:-1]|tonumber*2"})
    command = ["../venv/bin/python", "-Wignore", "-m", "golfbed", "check", "double", "a.py", "a.jq"]
    run = subprocess.run(command, capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, ""), run.stdout


RULES_FAIL = """
import os
opened = os.open
os.open = lambda path, flags, *rest: opened("/proc/1" if flags & os.O_PATH and {} else path, flags, *rest)
"""


@pytest.mark.parametrize(
    ("where", "may_write"), [("'/python3' in path", False), ("path.endswith('/scratch')", True)]
)
def test_where_landlocks_rules_do_not_hold_the_loss_is_named(
    judge, wardens_begin_with, tmp_path, where, may_write
):
    if judge("double", DOUBLING)["unprotected"]:
        pytest.skip("this kernel lacks a protection anyway")
    wardens_begin_with(RULES_FAIL.format(f"({where} or path.startswith({sys.prefix!r}))"))
    outside = tmp_path / "outside"
    source = f"import jq\nopen('own','w')\ntry:open({str(outside)!r},'w')\nexcept OSError:0\nlambda n:2*n"
    card = judge("double", source)
    assert (card["status"], card["unprotected"], outside.exists()) == ("passed", ["files"], may_write)


LIKE_MACOS = """
import os, resource, sys, types
sys.platform = "darwin"
vars(os).pop("pidfd_open", None)
listdir, isdir, wait4, setrlimit = os.listdir, os.path.isdir, os.wait4, resource.setrlimit
os.listdir = lambda path=".": listdir("/none" if path == "/proc" else path)
os.path.isdir = lambda path: path != "/proc/self" and isdir(path)
def in_bytes(*given):
    pid, status, used = wait4(*given)
    times = {"ru_utime": used.ru_utime, "ru_stime": used.ru_stime}
    return pid, status, types.SimpleNamespace(ru_maxrss=used.ru_maxrss << 10, **times)
def refuse_stack(limit, values):
    if limit == resource.RLIMIT_STACK:
        raise ValueError("current limit exceeds maximum limit")
    setrlimit(limit, values)
os.wait4, resource.setrlimit = in_bytes, refuse_stack
"""


@pytest.mark.parametrize(
    ("source", "name", "status"),
    [
        (DOUBLING, "a.py", "passed"),
        ("lambda n:2*n", "a.py", "passed"),
        (".[:-1]|tonumber*2", "a.jq", "passed"),
        ("read n;sleep 30& echo $((2*n))", "a.sh", "passed"),
        ("sleep 30", "a.sh", "timeout"),
        ("a=b'x'*(250<<20);" + DOUBLING, "a.py", "limit"),
    ],
)
def test_without_landlock_and_proc(judge, wardens_begin_with, source, name, status):
    wardens_begin_with(LIKE_MACOS)
    card = judge("double", source, "--time-limit", 0.2 if status == "timeout" else 20, name=name)
    assert card["status"] == status
    assert card["unprotected"] == ["files", "sockets", "signals", "processes", "memory"]


def test_without_proc_time_is_charged_once(wardens_begin_with, tmp_path):
    wardens_begin_with(LIKE_MACOS)
    with closing(Runtimes(tmp_path)) as runtimes:
        python = runtimes.of("python", Languages(tmp_path).by_name["python"])
        runner = python.load(b"print(sum(range(10**7)))", "program", Allowance(Limits(seconds=60)))
        (reply,) = runner.runs([Request()], "apart", 0, fresh=True)
    assert 0 < reply.charged <= reply.run.seconds


def test_the_bash_golf_needs_no_builtin_that_macos_lacks(workspace, golfbed):
    golf = (ROOT / "solutions/flower-field/golfed.sh").read_text()
    Path("a.sh").write_text("enable -n mapfile readarray 2>&-\n" + golf)
    assert golfbed("check", "flower-field", "a.sh", "--case", "seven neighbours").status == 0


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_the_c_golf_needs_no_format_that_only_glibc_has():
    flags = ["-std=c89", "-pedantic", "-Wformat", "-Werror=format", "-include", "stdio.h", "-fsyntax-only"]
    run = subprocess.run(["cc", *flags, ROOT / "solutions/flower-field/golfed.c"], capture_output=True)
    assert run.returncode == 0, run.stderr


def test_the_ruby_golfs_have_no_numbered_parameter():
    assert [path.name for path in ROOT.glob("solutions/*/*.rb") if "_1" in path.read_text()] == []


def test_polling_sees_two_saves_in_one_second(double, tmp_path):
    log, source = tmp_path / "log", Path("a.py")

    def save(text, microseconds):
        (tmp_path / "saved").write_text(text)
        os.utime(tmp_path / "saved", ns=(0, 10**18 + 1000 * microseconds))
        (tmp_path / "saved").replace(source)
        os.utime(double, (0, 0))

    save("lambda n:2*n", 1)
    command, polling = [*GOLFBED, "check", "double", "a.py", "--watch"], {"WATCHFILES_FORCE_POLLING": "1"}
    with log.open("w") as out, subprocess.Popen(command, stdout=out, env=os.environ | polling) as process:
        try:
            wait_for(lambda: "Watching" in log.read_text())
            save("lambda n:3*n", 2)
            wait_for(lambda: "expected 2, got 3" in log.read_text(), 20)
        finally:
            process.send_signal(signal.SIGTERM)


@pytest.fixture
def clone(tmp_path):
    """The checkout's own scripts, cloned as git does on Windows, into a folder with a space in its name."""
    origin, clone = tmp_path / "origin", tmp_path / "My Projects/golfbed"
    for name in (".gitattributes", "run", "tox.ini", "toxfile.py", ".ci/run"):
        write_files(origin, {name: (ROOT / name).read_text()})
    write_files(origin, {"exercises/sum/exercise.yaml": "version: 1\n"})
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for words in (
        ["init"],
        ["add", "."],
        [*identity, "commit", "-m."],
        ["clone", "-c", "core.autocrlf=true", ".", clone],
    ):
        subprocess.run(["git", *words], cwd=origin, check=True, capture_output=True)
    return clone


def test_autocrlf_leaves_the_scripts_alone(clone):
    assert [name for name in ("run", ".ci/run") if b"\r" in (clone / name).read_bytes()] == []


def test_tox_works_in_a_folder_with_a_space(clone):
    command = [sys.executable, "-m", "tox", "config", "-e", "sum", "-k", "commands"]
    run = subprocess.run(command, cwd=clone, capture_output=True, text=True)
    assert "commands = python run golfbed check sum" in run.stdout, run.stdout + run.stderr


def test_an_old_python_hands_over_to_a_newer_one(tmp_path):
    scripts(tmp_path, {"python3.13": "#!/bin/sh\nexit 127", "python3.12": '#!/bin/sh\necho "newer $2"'})
    as_old = (
        "import runpy,sys;sys.version_info=3,9;del sys.argv[0];runpy.run_path(sys.argv[0],None,'__main__')"
    )
    command = [sys.executable, "-c", as_old, ROOT / "run", "tox"]
    assert subprocess.run(command, env={"PATH": str(tmp_path)}, capture_output=True).stdout == b"newer tox\n"
    assert b"needs Python 3.11" in subprocess.run(command, env={"PATH": ""}, capture_output=True).stderr
