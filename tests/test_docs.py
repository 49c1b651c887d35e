"""Runs the manual. See docs/contributing.md for how a page marks its commands and files."""

import os
import re
import subprocess
import sys
from pathlib import Path

import click
import pytest

from golfbed._cli.commands import golfbed as commands
from sources import ROOT, write_files

PAGES = [ROOT / "README.md", ROOT / "CREDITS.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^(?:<!-- file: (.+) -->\n)?```(\w*)\n((?s:.*?))^```$", re.MULTILINE)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```console" in page.read_text()], ids=lambda page: page.name
)
def test_commands_run(page, workspace):
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for name, language, text in BLOCK.findall(page.read_text()):
        if name:
            write_files(workspace, {name: text})
        for command in re.findall(r"^\$ (.*)", text, re.MULTILINE) if language == "console" else ():
            status = re.search(r"# exit (\d)$", command)
            run = subprocess.run(["bash", "-c", command], env=environment, capture_output=True, text=True)
            assert run.returncode == (int(status[1]) if status else 0), f"{command}\n{run.stdout}{run.stderr}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", BLOCK.sub("", page.read_text()))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_reference_has_every_command_and_option():
    reference, context = (ROOT / "docs/commands.md").read_text(), click.Context(commands)
    for name in commands.list_commands(context):
        assert f"`{name}" in reference
        options = [
            each for each in commands.get_command(context, name).params if isinstance(each, click.Option)
        ]
        assert [each.opts for each in options if not any(f"`{flag}" in reference for flag in each.opts)] == []
