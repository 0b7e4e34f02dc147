"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest

import core
from core.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(python|sh|csv) ?(\S*)\n(.*?)^```", re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize(
    "page", [p for p in PAGES if BLOCK.search(p.read_text())], ids=lambda p: p.name
)
def test_examples_run_from_an_empty_folder(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, file, text in BLOCK.findall(page.read_text()):
        if language == "csv":
            Path(file).write_text(text)
        elif language == "python":
            exec(text.replace("homeworth.core", core.__name__), names)
        else:
            for line in text.splitlines():
                words = shlex.split(line, comments=True)
                # The browser tests start the dashboard.
                if words[:1] == ["homeworth"] and words[1:2] not in ([], ["app"]):
                    assert main(words[1:]) == 0, line


def test_links_and_pictures_exist():
    links = [
        page.parent / target
        for page in PAGES
        for target in re.findall(
            r"\]\((?!https?:)([^)#]+)", re.sub(r"`[^`\n]*`", "", page.read_text())
        )
    ]
    assert [link for link in links if not link.exists()] == []
    assert set(PAGES[1:]) <= set(links)
