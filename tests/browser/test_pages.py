from tests.browser.driving import PRICE, amount, choose, enter, figure, go_to, upload, visit
from tests.simulate import simulated_sales


def test_a_cold_deep_link_then_a_larger_home_costs_more(server, page, expect):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    visit(page, f"{server.url}/your_data")
    expect(page.get_by_text("2,930 closed sales")).to_be_visible()
    expect(page.get_by_test_id("stNavSectionHeader")).to_have_count(4)
    expect(page.get_by_role("button", name="Deploy")).to_have_count(0)

    go_to(page, "Estimate")
    before, shown = amount(page), figure(page, PRICE).inner_text()
    enter(page, "Living area", 2600)
    expect(figure(page, PRICE)).not_to_have_text(shown)
    assert amount(page) > 1.1 * before
    assert [url for url in asked if url.startswith("http") and server.url not in url] == []
    assert "homeworth" not in page.evaluate("document.cookie")


def test_another_market_has_its_own_form(server, page, expect):
    visit(page, server.url)
    enter(page, "Lot area", 12345)
    choose(page, "Market", "Windsor")
    expect(figure(page, PRICE)).to_contain_text("C$")
    expect(page.get_by_role("spinbutton", name="Lot area")).not_to_have_value("12345")
    expect(page.get_by_role("spinbutton", name="Living area")).to_have_count(0)
    expect(page.get_by_test_id("stAlertContentError")).to_have_count(0)
    choose(page, "Market", "Ames")
    expect(page.get_by_role("spinbutton", name="Lot area")).to_have_value("12345")


def test_upload_filter_and_form_outlast_leaving_and_reloading(server, page, expect):
    sales = simulated_sales(300)
    visit(page, f"{server.url}/your_data")
    upload(page, "Open your own sales", "town.csv", sales)
    expect(page.get_by_text("town: 300 closed sales")).to_be_visible()
    choose(page, "Neighbourhood", "Dogwood")
    go_to(page, "Estimate")
    enter(page, "Living area", 2345)
    price = figure(page, PRICE).inner_text()
    go_to(page, "Overview")
    go_to(page, "Estimate")
    page.reload()
    passing = (sales["Neighbourhood"] == "Dogwood").sum()
    expect(page.get_by_text(f"{passing} of 300 sales")).to_be_visible()
    expect(page.get_by_role("spinbutton", name="Living area")).to_have_value("2345")
    expect(figure(page, PRICE)).to_have_text(price)
    page.get_by_role("button", name="Clear filters").click()
    expect(page.get_by_test_id("stSidebar")).not_to_contain_text("Dogwood")
    expect(page.get_by_role("button", name="Clear filters")).to_have_count(0)


def test_two_browsers_never_see_each_others_uploads(server, new_browser, expect):
    tabs = {"north": new_browser(), "south": new_browser()}
    for seed, (name, tab) in enumerate(tabs.items()):
        visit(tab, f"{server.url}/your_data")
        upload(tab, "Open your own sales", f"{name}.csv", simulated_sales(40, seed))
        expect(tab.get_by_text(f"{name}: 40 closed sales")).to_be_visible()
    for name, tab in tabs.items():
        visit(tab, tabs["north"].url)
        assert tab.url == f"{server.url}/your_data"
        tab.get_by_role("combobox", name="Market").click()
        expect(tab.get_by_role("option")).to_have_count(4)
        expect(tab.get_by_role("option").first).to_have_text(name)
