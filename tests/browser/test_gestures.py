"""Double clicks, unconfirmed typing and other things that only a browser does."""

import shutil
from http.client import HTTPConnection

import pytest
from pypdf import PdfReader

from tests.browser.driving import amount, choose, enter, go_to, open_tab, settle, upload, visit
from tests.simulate import simulated_sales


@pytest.fixture
def home(server, page, expect):
    visit(page, f"{server.url}/your_data")
    upload(page, "Open your own sales", "town.csv", simulated_sales(80))
    expect(page.get_by_text("town: 80 closed sales")).to_be_visible()
    go_to(page, "Estimate")
    amount(page)
    enter(page, "Living area", 2400)
    return page


def double_click(page, button, pause):
    """With a pause of 400 ms the page is redrawn in between, and another button may lie there."""
    button.hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        page.wait_for_timeout(pause)
    settle(page)


def test_a_value_typed_over_its_own_hint_is_kept(home, expect):
    baths = home.get_by_role("spinbutton", name="Bathrooms")
    hint = baths.get_attribute("placeholder").split()[-1]
    baths.click()
    home.keyboard.type(hint)
    enter(home, "Living area", 900)
    expect(baths).to_have_value(hint)
    expect(home.get_by_text("2 facts given")).to_be_visible()


def test_a_double_click_acts_once(home, expect):
    open_tab(home, "Comparables")
    drops = home.get_by_role("button", name="Drop")
    for pause, left in ((0, 4), (400, 3)):
        double_click(home, drops.first, pause)
        expect(drops).to_have_count(left)
    home.get_by_role("button", name="Undo").click()
    expect(drops).to_have_count(4)

    open_tab(home, "Saved")
    reopen = home.get_by_role("button", name="Reopen")
    for pause, saved in ((0, 1), (400, 2)):
        enter(home, "Bedrooms", saved)
        double_click(home, home.get_by_role("button", name="Save this valuation"), pause)
        expect(reopen).to_have_count(saved)
    double_click(home, home.get_by_role("button", name="Delete").first, 400)
    expect(reopen).to_have_count(1)


def test_a_double_click_takes_one_model_off_the_leaderboard(home, expect):
    go_to(home, "Model lab")
    expect(home.get_by_text("does best of 14 models")).to_be_visible()
    open_tab(home, "Use a result")
    double_click(home, home.get_by_role("button", name="Remove from the leaderboard"), 400)
    expect(home.get_by_text("does best of 13 models")).to_be_visible()


@pytest.mark.parametrize(
    ("role", "label", "typed", "printed"),
    [
        ("textbox", "Your name or firm", "Ash and Company", "Ash and Company"),
        ("spinbutton", "Your recommended price", "512345", "512,345"),
    ],
)
def test_a_download_holds_what_was_typed_without_enter(home, role, label, typed, printed):
    open_tab(home, "Report")
    home.get_by_role(role, name=label).click()
    home.keyboard.type(typed)
    for _ in range(2):
        with home.expect_download() as download:
            home.get_by_role("button", name="Download the report").click()
        assert printed in PdfReader(download.value.path()).pages[0].extract_text()
        home.wait_for_timeout(600)


@pytest.mark.parametrize("held_ms", [0, 100])
def test_a_download_holds_a_date_typed_without_enter(home, held_ms):
    open_tab(home, "Report")
    home.get_by_text("Range and date").click()
    home.get_by_test_id("stDateInput").get_by_role("spinbutton").first.click()
    home.keyboard.type("20250601", delay=40)
    with home.expect_download(timeout=20_000) as download:
        home.get_by_role("button", name="Download the report").click(delay=held_ms)
    assert "1 June 2025" in PdfReader(download.value.path()).pages[0].extract_text()


def test_a_sale_is_corrected_in_its_cell_and_that_can_be_undone(home, expect):
    go_to(home, "Your data")
    home.get_by_role("button", name="Yes, go on").click()
    open_tab(home, "Corrections")
    table = home.get_by_test_id("stDataFrame")
    for steps, typed in ((5, "1777"), (1, "Measured")):
        table.click(position={"x": 40, "y": 52})
        home.wait_for_timeout(300)
        for key in ("ArrowRight",) * steps + ("Enter",):
            home.keyboard.press(key, delay=60)
        home.locator("#portal").locator("input, textarea").fill(typed)
        home.keyboard.press("Enter")
        expect(home.get_by_text(typed).locator("visible=true").last).to_be_visible()
        settle(home)
    expect(home.get_by_text("Living area 1777 (the file has")).to_contain_text("Measured")
    home.get_by_role("button", name="Take back").click()
    expect(home.get_by_text("1 sale corrected by you")).to_have_count(0)
    home.get_by_role("button", name="Undo").click()
    expect(home.get_by_text("1 sale corrected by you")).to_be_visible()


def test_clearing_the_filters_can_be_undone(home, expect):
    choose(home, "Neighbourhood", "Dogwood")
    home.get_by_role("button", name="Clear filters").click()
    expect(home.get_by_test_id("stSidebar")).not_to_contain_text("Dogwood")
    home.get_by_role("button", name="Undo").click()
    expect(home.get_by_test_id("stSidebar")).to_contain_text("Dogwood")


def test_a_change_that_cannot_be_saved_is_said_at_once(server, home, expect):
    folder = max(
        (server.folder / "data/browsers").glob("*/*/tables"), key=lambda p: p.stat().st_ctime
    )
    shutil.rmtree(folder)
    folder.touch()
    enter(home, "Bedrooms", 3)
    expect(home.get_by_text("Your changes are not being saved")).to_be_in_viewport()


@pytest.mark.parametrize(
    ("host", "statuses"), [("localhost", [200, 101]), ("x.example", [403, 403])]
)
def test_a_foreign_host_is_refused(server, host, statuses):
    named = {"Host": f"{host}:{server.port}", "Origin": f"http://{host}:{server.port}"}
    handshake = {
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
    }
    answers = []
    for path, headers in (("/", named), ("/_stcore/stream", named | handshake)):
        connection = HTTPConnection("127.0.0.1", server.port)
        connection.request("GET", path, headers=headers)
        answers.append(connection.getresponse().status)
        connection.close()
    assert answers == statuses
