"""Starting a server and timing what a person does to it in Chromium."""

import os
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
from playwright.sync_api import Browser, Page

ROOT = Path(__file__).resolve().parents[1]
PATIENCE_MS = 900_000
# Seconds from a key press or click to a new figure in the first metric, and to the page's last
# change before it comes to rest. What is inside a table's canvas is never drawn: it is a copy for
# screen readers, which a timer fills in 0.2 s after the table. A map is silent while it loads.
_STOPWATCH = """() => { window.timed = new Promise(done => {
  const figure = () => document.querySelector('[data-testid="stMetricValue"]')?.textContent;
  const busy = () => !document.querySelector('[data-test-script-state="notRunning"]')
    || document.querySelector('[data-testid="stProgress"], [data-testid="stSkeleton"]');
  const before = figure();
  let start, shown, last;
  for (const event of ["keydown", "pointerup"])
    addEventListener(event, () => last = start ??= performance.now(), {once: true, capture: true});
  const watcher = new MutationObserver(changes => {
    if (changes.every(change => change.target.parentElement?.closest("canvas")
      || change.target.tagName === "CANVAS")) return;
    last = performance.now();
    if (figure() !== before) shown ??= last;
  });
  watcher.observe(document.querySelector('[data-testid="stMain"]'),
    {subtree: true, childList: true, characterData: true});
  watcher.observe(document.querySelector('[data-test-script-state]'), {attributes: true});
  const timer = setInterval(() => {
    const quiet = document.querySelector('.maplibregl-map') ? 1500 : 400;
    if (start === undefined || busy() || performance.now() - last < quiet) return;
    clearInterval(timer); watcher.disconnect();
    done([((shown ?? last) - start) / 1000, (last - start) / 1000]);
  }, 50);
}); }"""


class Memory:
    """The most that a process has held, in megabytes, sampled until it ends."""

    def __init__(self, process_id: int) -> None:
        self._process, self.peak = psutil.Process(process_id), 0.0
        threading.Thread(target=self._watch, daemon=True).start()

    def now(self) -> float:
        return self._process.memory_info().rss / 2**20

    def processor_seconds(self) -> float:
        return sum(self._process.cpu_times()[:2])

    def _watch(self) -> None:
        with suppress(psutil.Error):
            while True:
                self.peak = max(self.peak, self.now())
                time.sleep(0.05)


@dataclass(frozen=True)
class Server:
    url: str
    started: float
    memory: Memory

    def age(self) -> float:
        return time.perf_counter() - self.started


@contextmanager
def serving(*words: str) -> Iterator[Server]:
    """Runs `python -m WORDS PORT` with an empty data folder, so each start is a first one."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        settings = os.environ | {"HOMEWORTH_HOME": folder, "STREAMLIT_SERVER_HEADLESS": "true"}
        settings |= {"STREAMLIT_LOGGER_LEVEL": "warning", "PYTHONDONTWRITEBYTECODE": ""}
        command, started = [sys.executable, "-m", *words, str(port)], time.perf_counter()
        process = subprocess.Popen(command, cwd=ROOT, env=settings, stdout=subprocess.DEVNULL)
        try:
            memory = Memory(process.pid)
            while process.poll() is None:
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.02)
            yield Server(f"http://127.0.0.1:{port}", started, memory)
        finally:
            process.kill()
            process.wait()


def new_tab(browser: Browser) -> Page:
    page = browser.new_page(viewport={"width": 1366, "height": 1000})
    page.set_default_timeout(PATIENCE_MS)
    return page


def start_watch(page: Page) -> None:
    page.evaluate(_STOPWATCH)


def read_watch(page: Page) -> tuple[float, float]:
    """Seconds to the new figure, and to rest."""
    return tuple(page.evaluate("window.timed"))


def timed(page: Page, act: Callable[[], object]) -> tuple[float, float]:
    start_watch(page)
    act()
    return read_watch(page)
