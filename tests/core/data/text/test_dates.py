import random
from datetime import date, datetime, timedelta

import numpy as np
import pyarrow as pa
import pytest

from core.data.text.dates import parse_dates


def read(texts):
    dates = parse_dates(pa.array(texts))
    return dates.read(dates.order).astype("M8[D]").tolist()


@pytest.mark.parametrize(
    "text",
    [
        *("2024-03-25", "2024/3/25", "20240325", "20240325T000000", "2024-03-25T23:30:00-05:00"),
        *("25/03/2024", "3/25/24", "25.03.2024", "3/25/2024 12:00:00 AM", "03252024", "45376"),
        *("March-25-2024", "25-Mar-24", "Monday, March 25th, 2024", "25 de marzo de 2024"),
        *("25. März 2024", "25 mars 2024", "2024年3月25日", "1711324800", "1711324800000"),
    ],
)
def test_spellings_of_a_day(text):
    assert read([text]) == [date(2024, 3, 25)]


@pytest.mark.parametrize(
    "text", ["2024-08", "08/2024", "202408", "Aug-24", "août 2024", "2024.583", "Q3 2024", "2024Q3"]
)
def test_spellings_of_a_month(text):
    assert read([text]) == [date(2024, 8, 1)]


@pytest.mark.parametrize("text", ["31/02/2024", "1899-12-30", "0000-00-00", "Pending", "12", "1-2"])
def test_what_is_no_date(text):
    assert read([text]) == [None]


def test_one_row_settles_the_order_for_all():
    assert read(["03/04/2025", "25/04/2025"])[0] == date(2025, 4, 3)
    assert read(["03/04/2025", "04/25/2025"])[0] == date(2025, 3, 4)


@pytest.mark.parametrize("texts", [["03/04/2025"], ["03/04/2025", "25/04/2025", "04/25/2025"]])
def test_an_open_or_contradicted_order_is_not_guessed(texts):
    assert read(texts)[0] is None


@pytest.mark.parametrize(
    "layout",
    ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%y", "%y-%m-%d", "%d %b %Y", "%B %d, %Y", "%d%m%Y"],
)
def test_any_formatted_column_reads_back(layout):
    rng = random.Random(layout)
    for _ in range(10):
        start = datetime(rng.randint(1995, 2022), 1, 1)
        days = [start + timedelta(rng.uniform(0, 900)) for _ in range(60)]
        clock = rng.choice(["", " %H:%M", " %I:%M:%S %p"])
        assert read([day.strftime(layout + clock) for day in days]) == [day.date() for day in days]


def test_noise_is_a_possible_date_or_none():
    rng = random.Random(2)
    pieces = [*"0123456789" * 2, *"/-. ,:Tq²٣\0", "2024", "may", "99999999999"]
    texts = ["".join(rng.choices(pieces, k=rng.randint(0, 12))) for _ in range(8_000)]
    readings = parse_dates(pa.array(texts)).readings
    years = readings[~np.isnat(readings)].astype("M8[Y]").astype(int) + 1970
    assert 1900 < years.min() < years.max() <= 2200
