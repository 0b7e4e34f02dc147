import numpy as np
import pytest

from core import read_sales
from core.data.columns import Role
from tests.simulate import simulated_sales

SALES = simulated_sales(300)
PRICE, AREA = SALES["Sale price"], SALES["Living area"]


def noise(size, seed=1):
    return np.exp(np.random.default_rng(seed).normal(0, size, len(SALES)))


ASKING = (PRICE * noise(0.03)).round(-3)


def set_aside(**columns):
    return {c.name for c in read_sales(SALES.assign(**columns)).columns if c.set_aside}


@pytest.mark.parametrize(
    "values",
    [
        ASKING,
        (PRICE / AREA).round(),
        (ASKING / AREA).round(),
        AREA / PRICE,
        PRICE * 0.004,
        np.log(PRICE),
        (PRICE * 0.8).where(noise(1) > 1, 0),
        PRICE * np.where(noise(1) > 1, 0.8, noise(0.5, 2)),
    ],
)
@pytest.mark.parametrize("name", ["Col7", "Score"])
def test_the_price_in_disguise_is_found_by_arithmetic(name, values):
    assert set_aside(**{name: values}) == {name}


@pytest.mark.parametrize("values", [(PRICE / ASKING).round(3), PRICE - ASKING])
def test_what_turns_the_asking_price_into_the_price_goes_with_it(values):
    assert set_aside(A=ASKING, C=values) == {"A", "C"}


@pytest.mark.parametrize(
    "name",
    [
        *("OriginalListPrice", "$/SQUARE FEET", "SP/LP %", "Loan amount", "Transfer tax"),
        *("Commission", "Zestimate", "DaysOnMarket", "Pct Black", "ListingKey", "price_per_sqft"),
    ],
)
def test_numbers_set_aside_by_name(name):
    assert set_aside(**{name: (100 * noise(0.5)).round()}) == {name}


@pytest.mark.parametrize("name", ["ListAgentFullName", "Owner", "Religion", "PublicRemarks", "URL"])
def test_words_set_aside_by_name(name):
    assert set_aside(**{name: ["Ann Lee", "Bo Chen", "Cy Diaz"] * 100}) == {name}


def test_strong_predictors_and_terms_of_sale_stay():
    terms = ["Normal", "Normal", "Foreclosure", "Family"] * 75
    market = read_sales(SALES.assign(Index7=PRICE * noise(0.12) / 1000, SaleCondition=terms))
    assert not any(column.set_aside for column in market.columns)
    assert (len(market), market.feature(Role.SALE_TERMS).ordinary) == (300, "Normal")


def test_an_assessment_is_set_aside_unless_it_is_dated_before_the_sales():
    assessed = PRICE * 0.9 * noise(0.05)
    assert set_aside(AssessedValue=assessed) == {"AssessedValue"}
    assert set_aside(AssessedValue=assessed, AssessmentYear=2023) == {"AssessmentYear"}
    assert set_aside(AssessedValue=PRICE, AssessmentYear=2023) > {"AssessedValue"}
    assert set_aside(AssessedValue=assessed, AssessmentYear=2027) > {"AssessedValue"}


def test_each_column_has_a_switch():
    market = read_sales(
        SALES.assign(ListPrice=ASKING), set_aside={"ListPrice": False, "Pool": True}
    )
    assert market.column("ListPrice").is_feature
    assert not market.column("Pool").is_feature


def test_a_fact_is_not_blamed_for_a_ratio_that_is_already_set_aside():
    assessed = PRICE * noise(0.15)
    dated = {"Assessed 2023": assessed}
    assert set_aside(**dated, SalesRatio=assessed / PRICE) == {"SalesRatio"}
