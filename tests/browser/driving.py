"""Running `homeworth app`, and using it as a person would."""

import os
import re
import socket
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PRICE = re.compile("Estimated price|Typical price")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    def __init__(self, folder):
        self.folder, self.log = folder, folder / "server.log"
        self.port = int(os.environ.get("HOMEWORTH_TEST_PORT") or free_port())
        self.url = f"http://127.0.0.1:{self.port}"
        self.process = None

    def start(self, *arguments):
        settings = {
            "HOMEWORTH_HOME": str(self.folder / "data"),
            "PYTHONPATH": str(ROOT),
            "STREAMLIT_SERVER_HEADLESS": "true",
        }
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "core", "app", *arguments, "--port", str(self.port)],
                cwd=self.folder,
                env=os.environ | settings,
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + 120
        while not self._is_listening():
            assert self.process.poll() is None and time.monotonic() < deadline, self.log.read_text()
            time.sleep(0.1)

    def kill(self):
        """With no chance to tidy up."""
        if self.process is not None:
            self.process.kill()
            self.process.wait()

    def _is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


def settle(page):
    """Waits until the script has been at rest for a moment."""
    resting = page.locator('[data-testid="stApp"][data-test-script-state="notRunning"]')
    page.get_by_role("heading", level=1).wait_for()
    for _ in range(3):
        page.wait_for_timeout(120)
        resting.wait_for()


def visit(page, url):
    page.goto(url)
    settle(page)


def go_to(page, title):
    page.get_by_test_id("stSidebarNav").get_by_role("link", name=title).click()
    settle(page)


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    settle(page)


def pick(page, label, option):
    """A scroll or a late redraw closes an open list, and then a person opens it again."""
    from playwright.sync_api import TimeoutError

    box = page.get_by_role("combobox", name=label).first
    for _ in range(5):
        box.scroll_into_view_if_needed()
        box.click()
        try:
            return option.click(timeout=6000)
        except TimeoutError:
            page.keyboard.press("Escape")
            box.blur()
            settle(page)
    raise AssertionError(f"{label} never offered {option}")


def choose(page, label, option):
    pick(page, label, page.get_by_role("option", name=option).first)
    page.keyboard.press("Escape")
    settle(page)


def enter(page, label, value):
    field = page.get_by_role("spinbutton", name=label).first
    field.fill(str(value))
    field.press("Enter")
    settle(page)


def upload(page, box, name, sales):
    uploader = page.get_by_test_id("stFileUploader").filter(has_text=box)
    file = {"name": name, "mimeType": "text/csv", "buffer": sales.to_csv(index=False).encode()}
    uploader.locator("input[type=file]").set_input_files(file)


def figure(page, label):
    return page.get_by_test_id("stMetric").filter(has_text=label).get_by_test_id("stMetricValue")


def amount(page, label=PRICE):
    return float(re.sub(r"[^\d.]", "", figure(page, label).first.inner_text()))
