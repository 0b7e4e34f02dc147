import random

import numpy as np
import pyarrow as pa
import pytest

from core.data.text.numbers import NumberStyle, decimal_mark, parse_numbers

MONEY, COUNT = NumberStyle(is_money=True), NumberStyle(is_count=True)


def parse(texts, style=NumberStyle()):  # noqa: B008
    return parse_numbers(pa.array(texts, pa.string()), style)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("$425,000", 425_000),
        ("$1.25M", 1_250_000),
        ("$1.2 mil", 1_200_000),
        ("R$ 350 mil", 350_000),
        ("350k", 350_000),
        ("350.000 €", 350_000),
        ("45.4 Lac", 4_540_000),
        ("₹1.2 Cr", 12_000_000),
        ("Rs. 12,50,000/-", 1_250_000),
        ("R$ 1.234.567,89", 1_234_567.89),
        ("CHF 1'250'000.-", 1_250_000),
        ("1\u202f250\u00a0000 kr", 1_250_000),
        ("€ 350.000,- k.k.", 350_000),
        ("1,2 Mio. €", 1_200_000),
        ("Offers over £200,000", 200_000),
        ("1.225e+06", 1_225_000),
        ("1,225E+06", 1_225_000),
        ("$500,000 - $600,000", 550_000),
        ("1 - 1.2M", 1_100_000),
        ("900,000 to 1.1M", 1_000_000),
        ("($1,200)", -1_200),
        ("-$1,200", -1_200),
        ("−5", -5),
        (".5", 0.5),
    ],
)
def test_sums_of_money(text, value):
    assert parse([text], MONEY).values[0] == value


@pytest.mark.parametrize(
    "text",
    [
        *("$-", "Call for price", "12,34,5", "1.2.3", "2024-01-05", "12 Elm St", "A700", "1e999"),
        *("$250/sq ft", "555-0100", "inf", "3 4", "9" * 400),
    ],
)
def test_what_is_no_price(text):
    assert np.isnan(parse([text], MONEY).values[0])


@pytest.mark.parametrize(
    ("text", "value"),
    [("2 BHK", 2), ("3+1", 4), ("Studio", 0), ("2 1/2", 2.5), ("1½", 1.5), ("5+", 5), ("T3", 3)],
)
def test_counts_of_rooms(text, value):
    assert parse([text], COUNT).values[0] == value


def test_units_are_converted():
    areas = parse(["1056", "100 Sq. Meter", "0.5 acres", "1100Sq. Yards", "80 m²", "3 km"])
    expected = [1056, 1076.391, 21_780, 9_900, 861.113, np.nan]
    np.testing.assert_allclose(areas.converted("sq ft", "sq ft"), expected, rtol=1e-6)


def test_years_and_months_add_up():
    assert parse(["61 years 06 months"]).converted("", "years")[0] == 61.5


def test_m_is_a_million_only_for_money():
    assert parse(["12m"]).values[0] == 12
    assert parse(["12m"], MONEY).values[0] == 12_000_000


@pytest.mark.parametrize(
    ("texts", "mark"),
    [
        (["1.234", "39.07"], "."),
        (["1,234", "164,0"], ","),
        (["0,018"], ","),
        (["1.250.000"], ","),
        (["1,250,000"], "."),
        (["1,234", "950"], ""),
    ],
)
def test_the_decimal_mark_is_told_by_the_column(texts, mark):
    assert decimal_mark(pa.array(texts)) == mark


@pytest.mark.parametrize(
    ("group", "decimal"), [(",", "."), (".", ","), (" ", ","), ("'", "."), ("", ",")]
)
def test_any_formatted_column_reads_back(group, decimal):
    rng = random.Random(group + decimal)
    for _ in range(20):
        places, dress = rng.choice([0, 1, 2]), rng.choice(["{}", "${}", "{} €", "EUR {}", "{} m2"])
        values = [round(10 ** rng.uniform(0, 8), places) for _ in range(40)]
        marks = str.maketrans({",": group, ".": decimal})
        texts = [dress.format(f"{value:,.{places}f}".translate(marks)) for value in values]
        assert parse(texts, NumberStyle(decimal_mark(pa.array(texts)))).values.tolist() == values


@pytest.mark.parametrize("style", [MONEY, COUNT, NumberStyle(","), NumberStyle(is_angle=True)])
def test_noise_is_a_finite_number_or_none_whatever_stands_beside_it(style):
    rng = random.Random(1)
    pieces = [*"0123456789" * 2, *".,-+ $€()/'%eEkM½²٣\n\0", "to", "lakh", "sq ft", "years"]
    texts = ["".join(rng.choices(pieces, k=rng.randint(0, 9))) for _ in range(3_000)]
    values = parse(texts, style).values
    assert not np.isinf(values).any()
    np.testing.assert_array_equal([parse([t], style).values[0] for t in texts[:100]], values[:100])
