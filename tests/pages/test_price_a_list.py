import pytest

from tests.markets import UNSOLD, listing_valuer
from tests.screens import press, run, space, text

HOMES = b"Address,Living area,Asking price\n=1+1,1500,900000\nB,huge,\nC,2500,100000\n"


@pytest.fixture
def app(open_page):
    return open_page("price_a_list", listing_valuer().market)


def upload(app, content):
    app.file_uploader[0].set_value(("homes.csv", content, "text/csv"))
    return run(app)


def test_it_opens_on_the_unsold_listings(app):
    assert f"{UNSOLD} homes priced" in text(app)
    assert len(app.dataframe[0].value) == UNSOLD


def test_without_listings_it_opens_on_the_template(open_page, windsor):
    app = open_page("price_a_list", windsor)
    assert "made-up homes" in text(app)
    assert app.dataframe[0].value["home"].tolist() == ["Example 1", "Example 2", "Example 3"]
    assert "Not used" not in text(app)


def test_an_upload_is_ranked_and_a_bad_row_stops_nothing(app):
    assert upload(app, HOMES).dataframe[0].value["home"].tolist() == ["=1+1", "C", "B"]
    assert "1 above the range and 1 below it" in text(app)
    assert "1 row not priced" in text(app)


def test_an_upload_outlasts_the_page_until_it_is_removed(app, open_page):
    kept = space(upload(app, HOMES)).settings
    again = open_page("price_a_list", listing_valuer().market)
    space(again).settings.update(kept)
    assert "2 homes priced" in text(run(again))
    assert f"{UNSOLD} homes priced" in text(press(again, "Remove"))


def test_a_list_too_long_to_keep_is_asked_for_again(app, open_page, monkeypatch):
    monkeypatch.setattr("pages.common.list_source._LARGEST_SAVED", 10)
    assert "2 homes priced" in text(upload(app, HOMES))
    again = open_page("price_a_list", listing_valuer().market)
    space(again).settings.update(space(app).settings)
    assert "Upload it again" in run(again).warning[0].value


@pytest.mark.parametrize(
    ("content", "cause"), [(b"%PDF-1.7", "is a PDF"), (b"colour,smell\nred,nice\n", "matches")]
)
def test_a_file_that_cannot_be_priced_gets_its_cause(app, content, cause):
    assert cause in text(upload(app, content))
    assert not app.dataframe
