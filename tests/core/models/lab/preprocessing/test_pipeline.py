import numpy as np
import pandas as pd
import pytest
from scipy import stats

from core.data.columns import ABSENT, Column, Role
from core.data.market import Market
from core.models.lab.preprocessing.dropping import _chance
from core.models.lab.preprocessing.encoding import category_encoder
from core.models.lab.preprocessing.imputing import UNKNOWN_LEVEL, RuleImputer
from core.models.lab.preprocessing.pipeline import prepare
from core.models.lab_recipes.preparation import CHOICES, Preparation

NAN = np.nan
COLUMNS = [
    Column("place", Role.NEIGHBOURHOOD, "Place"),
    Column("lot", Role.LOT_AREA, "Lot"),
    Column("frontage", Role.FRONTAGE, "Frontage"),
    Column("built", Role.YEAR_BUILT, "Built"),
    Column("garage year", Role.YEAR, "Garage year", part_of="garage"),
    Column("garage area", Role.AREA, "Garage area", part_of="garage"),
]
KNOWN = np.array(
    [
        [0, 100, 10, 1950, 1960, 20],
        [0, 400, 20, 1960, 1970, 30],
        [0, 900, 30, 1970, 1980, 40],
        [1, 6400, 80, 1980, NAN, 0],
    ]
)


@pytest.mark.parametrize(
    ("choices", "position", "expected"),
    [
        ({"frontage": "neighbourhood"}, 2, 80),
        ({"frontage": "lot"}, 2, 50),
        ({"frontage": "median"}, 2, 25),
        ({"years_from_built": True}, 4, 2001),
        ({"years_from_built": False}, 4, 1970),
        ({"absent_as_none": True}, 5, 0),
        ({"absent_as_none": False}, 5, 30),
    ],
)
def test_each_way_of_filling_a_gap(choices, position, expected):
    absent = np.array([NAN, NAN, NAN, NAN, 0, 0])
    imputer = RuleImputer(COLUMNS, absent, Preparation(**choices)).fit(KNOWN)
    assert imputer.transform(np.array([[1, 2500, NAN, 2001, NAN, 0]]))[0, position] == expected


@pytest.mark.parametrize(("way", "expected"), [("mode", 0), ("own", UNKNOWN_LEVEL)])
def test_an_unknown_category(way, expected):
    imputer = RuleImputer(COLUMNS, np.full(6, NAN), Preparation(categories=way)).fit(KNOWN)
    assert imputer.transform(np.full((1, 6), NAN))[0, 0] == expected


@pytest.mark.parametrize(
    ("method", "expected"),
    [("ordinal", [[0], [1.5], [-1.5], [0]]), ("one-hot", np.eye(4, 3)), ("common", np.eye(4, 1))],
)
def test_encodings_of_known_and_unseen_levels(method, expected):
    codes, log_prices = np.array([0.0, 0, 0, 1, 1, 2, 2]), np.array([5.0, 5, 5, 9, 9, 1, 1])
    encoder = category_encoder(codes, method).fit(codes[:, None], log_prices)
    assert np.array_equal(encoder.transform(np.array([[0.0], [1], [2], [-1]])), expected)


def test_the_f_tests_agree_with_scipy():
    random = np.random.default_rng(0)
    codes, target = random.integers(4, size=60).astype(float), random.normal(size=60)
    groups = [target[codes == code] for code in range(4)]
    assert _chance(codes, True, target) == pytest.approx(stats.f_oneway(*groups).pvalue)
    assert _chance(codes, False, target) == pytest.approx(stats.pearsonr(codes, target).pvalue)


@pytest.fixture(scope="module")
def market():
    random = np.random.default_rng(1)
    size, street, rare = random.uniform(50, 250, 300), random.integers(30, size=300), np.arange(300)
    sales = pd.DataFrame(
        {
            "size": size,
            "twin": size + random.normal(0, 25, 300),
            "noise": random.normal(size=300),
            "street": pd.Categorical(street.astype(str)),
            "pool": pd.Categorical(np.where(rare < 30, "Heated", ABSENT)),
            "price": np.exp(
                size / 200 + street / 60 + 0.4 * (rare < 30) + random.normal(9, 0.03, 300)
            ),
        }
    )
    roles = {"street": Role.CATEGORY, "pool": Role.CATEGORY, "price": Role.PRICE}
    columns = tuple(Column(name, roles.get(name, Role.QUANTITY), name) for name in sales)
    return Market("test", sales, columns, "digest")


@pytest.mark.parametrize(
    ("choice", "gone"),
    [
        ({"drop_empty": True}, {"pool"}),
        ({"drop_many_levels": True}, {"street"}),
        ({"drop_collinear": True}, {"twin"}),
        ({"drop_no_effect": True}, {"noise"}),
        ({"best_facts": 3}, {"noise", "twin"}),
    ],
)
def test_each_rule_drops_just_its_own_columns(market, choice, gone):
    pipeline, training = prepare(market, Preparation(derived=False, **choice))
    assert {column.name for column in market.features} - set(training.sources) == gone
    assert pipeline.transform(market.sales).shape == (300, len(training.sources))


def test_outliers_and_held_out_sales_are_not_learnt_from(market):
    sales = market.sales.copy()
    sales.loc[7, "price"] *= 10
    slipped = Market("test", sales, market.columns, "other", held_out=frozenset({3}))
    learnt = prepare(slipped, Preparation())[1].prices
    assert set(slipped.prices) - set(learnt) == set(slipped.prices[[3, 7]])
    assert len(prepare(slipped, Preparation(remove_outliers=False))[1].prices) == 299


def test_every_option_changes_the_inputs_and_copes_with_a_blank_home(ames):
    market = ames.take(np.arange(0, len(ames), 6))
    usual = prepare(market, Preparation())[1].inputs
    for choice in CHOICES:
        for option in set(choice.options) - {choice.default}:
            pipeline, training = prepare(market, Preparation(**{choice.name: option}))
            assert np.isfinite(pipeline.transform(market.frame([{}]))).all()
            if choice.name not in ("log_price", "categories"):
                assert not np.array_equal(training.inputs, usual), choice.describe(option)
