import pytest

from tests.markets import UNSOLD, listing_valuer
from tests.screens import press, run, text

HOMES = b"Address,Living area,Asking price\n=1+1,1500,900000\nB,huge,\nC,2500,100000\n"


@pytest.fixture
def app(open_page):
    return open_page("price_a_list", listing_valuer().market)


def upload(app, content, name="homes.csv"):
    app.file_uploader[0].set_value((name, content, "text/csv"))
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


def test_a_long_list_outlasts_a_reload_and_its_removal_can_be_undone(visit):
    long = HOMES + b"".join(b"%060d,1500,\n" % row for row in range(4000))
    upload(upload(visit(page="price_a_list"), long), HOMES, "short.csv")
    again = visit(page="price_a_list")
    assert "2 homes priced" in text(again)
    press(run(visit(), tab="Saved work"), "Undo")
    assert "4,002 homes priced" in text(run(again))
    assert "made-up homes" in text(press(again, "Remove"))
    assert "4,002 homes priced" in text(press(again, "Undo"))


def test_what_is_not_used_is_named(app):
    upload(app, b"Living area,Bedroms,Sale date,Bathrooms\n1500,3,2025-01-15,#DIV/0!\n")
    for part in ('"Bedroms"', 'Bathrooms "#DIV/0!"', "own sale dates are not used"):
        assert part in text(app)


@pytest.mark.parametrize(
    ("content", "cause"), [(b"%PDF-1.7", "is a PDF"), (b"colour,smell\nred,nice\n", "matches")]
)
def test_a_file_that_cannot_be_priced_gets_its_cause(app, content, cause):
    assert cause in text(upload(app, content))
    assert "2 homes priced" in text(upload(app, HOMES))
