import html

import pytest

from core.charts.theme import signed_money_axis


@pytest.mark.parametrize(
    ("currency", "low", "high", "labels"),
    [
        ("$", -450_000, 430_000, "−$400k −$200k $0 $200k $400k"),
        ("£", -7, 12, "−£5 £0 £5 £10"),
        ("", -1.6e6, 0.6e6, "−1.5M −1M −500k 0 500k"),
        ("$", 0, 0, "$0"),
    ],
)
def test_the_minus_sign_comes_before_the_currency(currency, low, high, labels):
    axis = signed_money_axis("Bias", currency, low, high)
    assert [html.unescape(label) for label in axis["ticktext"]] == labels.split()
