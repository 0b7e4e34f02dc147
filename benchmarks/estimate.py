"""How long a change to the Estimate form takes in a browser, beside a bare Streamlit page.

python -m benchmarks.estimate [SALES]
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from socket import create_connection

import numpy as np
from playwright.sync_api import Page, sync_playwright

ROOT = Path(__file__).resolve().parents[1]
CHANGES, WARM_UP = 20, 3
BARE_PAGE = """
import plotly.graph_objects as go
import streamlit as st

size = st.number_input("Size", value=1000)
st.metric("Price", size * 100)
st.plotly_chart(go.Figure(go.Bar(y=[size, 1000, 2000])))
"""
# Milliseconds from the key press to the new price, and to the end of the rerun.
STOPWATCH = """() => { window.timed = new Promise(done => {
  const price = () => document.querySelector('[data-testid="stMetricValue"]').textContent;
  const atRest = () => document.querySelector('[data-test-script-state="notRunning"]');
  const before = price();
  let start, shown;
  addEventListener("keydown", () => start = performance.now(), {once: true, capture: true});
  const watcher = new MutationObserver(() => {
    if (price() === before) return;
    shown ??= performance.now() - start;
    if (atRest()) { watcher.disconnect(); done([shown, performance.now() - start]); }
  });
  const everything = {subtree: true, childList: true, characterData: true, attributes: true};
  watcher.observe(document.body, everything);
  setTimeout(() => done([NaN, NaN]), 5000);
}); }"""


@contextmanager
def serving(command: list[str], port: int, folder: str) -> Iterator[None]:
    settings = {"HOMEWORTH_HOME": folder, "STREAMLIT_SERVER_HEADLESS": "true"}
    server = subprocess.Popen(
        [sys.executable, "-m", *command],
        cwd=ROOT,
        env=os.environ | settings,
        stdout=subprocess.DEVNULL,
    )
    try:
        while server.poll() is None:
            with suppress(OSError), create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.2)
        yield
    finally:
        server.terminate()
        server.wait()


def change_times(page: Page, port: int) -> np.ndarray:
    page.goto(f"http://127.0.0.1:{port}")
    page.locator(".js-plotly-plot").wait_for(timeout=600_000)
    field = page.get_by_role("spinbutton").first
    usual, times = float(field.input_value()), []
    for change in range(1, WARM_UP + CHANGES + 1):
        field.fill(f"{usual * (1 + change / 20):.0f}")
        page.wait_for_timeout(400)
        page.evaluate(STOPWATCH)
        field.press("Enter")
        times.append(page.evaluate("window.timed"))
    page.goto("about:blank")
    return np.nanmedian(times[WARM_UP:], axis=0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sales", nargs="?", default="ames")
    parser.add_argument("--port", type=int, default=8650)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        script = Path(folder) / "bare.py"
        script.write_text(BARE_PAGE)
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        port = str(args.port)
        with serving(["streamlit", "run", str(script), "--server.port", port], args.port, folder):
            bare = change_times(page, args.port)
        with serving(["core", "app", args.sales, "--port", port], args.port, folder):
            ours = change_times(page, args.port)
    for moment, theirs, mine in zip(("new price", "end of rerun"), bare, ours, strict=True):
        print(
            f"To the {moment}: {mine:.0f} ms, bare page {theirs:.0f} ms, {mine / theirs:.2f} times"
        )


if __name__ == "__main__":
    main()
