"""Homeworth installed from a wheel and from a git URL, and used from another folder."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.browser.driving import free_port

ROOT = Path(__file__).parents[1]
PIP = [sys.executable, "-m", "pip", "--quiet"]
# The dependencies and the build tools are this environment's own, so nothing is downloaded.
OFFLINE = ["--no-deps", "--no-index", "--no-build-isolation"]


@pytest.fixture
def source(tmp_path):
    """A copy to build in, so that the checkout stays clean."""
    skipped = shutil.ignore_patterns(".git", ".venv", "*cache*__", "*_cache", "build", "*.egg-info")
    return shutil.copytree(ROOT, tmp_path / "source", ignore=skipped)


def wheel_of(source):
    subprocess.run([*PIP, "wheel", *OFFLINE, "-w", source / "dist", source], check=True)
    return next((source / "dist").glob("*.whl"))


def git_url_of(source):
    if not shutil.which("git"):
        pytest.skip("There is no git on PATH")
    git = ["git", "-C", source, "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for words in (["init", "-q"], ["add", "."], ["commit", "-qm", "Test"]):
        subprocess.run([*git, *words], check=True)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package_of", [wheel_of, git_url_of])
def test_the_installed_command_prices_homes_and_serves_the_app(package_of, source, tmp_path):
    site, port = tmp_path / "site", free_port()
    subprocess.run([*PIP, "install", *OFFLINE, "--target", site, package_of(source)], check=True)
    shutil.rmtree(source, ignore_errors=True)
    assert not {"core", "pages", "tests"} & {path.name for path in site.iterdir()}
    shipped = {path.relative_to(site / "homeworth") for path in (site / "homeworth").rglob("*")}
    needed = [p for name in ("core", "pages", ".streamlit") for p in (ROOT / name).rglob("*.*")]
    assert {path.relative_to(ROOT) for path in needed if ".pyc" not in path.name} <= shipped

    command = shutil.which("homeworth", path=site / "bin")
    settings = {"PYTHONPATH": str(site), "STREAMLIT_SERVER_HEADLESS": "true"}
    where = {"cwd": tmp_path, "env": os.environ | settings}
    (tmp_path / "homes.csv").write_text("Lot area,Bedrooms\n5000,3\n")
    subprocess.run([command, "value", "windsor", "homes.csv", "-o", "out.csv"], check=True, **where)
    estimate = float((tmp_path / "out.csv").read_text().splitlines()[1].split(",")[2])
    assert 50_000 < estimate < 85_000

    server, status = subprocess.Popen([command, "app", "--port", str(port)], **where), None
    try:
        while status is None and server.poll() is None:
            time.sleep(0.2)
            with suppress(OSError):
                status = build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}").status
    finally:
        server.kill()
        server.wait()
    assert status == 200
