import numpy as np
import pytest

from core.charts.estimate import waterfall
from core.models.valuer.reasons import Reason, Reasons
from core.pricing.form.fields import form_for
from core.pricing.what_if import WhatIf
from core.pricing.words import main_reasons, reasons_sentence
from tests.simulate import POOL


@pytest.fixture(scope="module")
def study(simulated, simulated_valuer):
    form = form_for(simulated)
    home = {"Neighbourhood": "Dogwood", "Living area": 1800.0, "Bathrooms": 2.0, "Pool": "No"}
    return WhatIf(simulated_valuer, form, home, simulated_valuer.estimate_one(home))


def test_a_change_recovers_its_true_effect(study):
    pool, same = map(study.outcome, [{"Pool": "Yes"}, {"Pool": "No"}])
    assert np.log(pool.after / pool.before) == pytest.approx(POOL, abs=0.03)
    assert pool.changes == ("Pool from No to Yes",)
    assert "would rise by" in pool.sentence("$")
    assert same.after == same.before == study.estimate.price


def test_ideas_are_gains_from_the_largest_down(study):
    gains = [idea.gain for idea in study.ideas()]
    assert len(gains) >= 3
    assert gains == sorted(gains, reverse=True)
    assert min(gains) > 0


def test_the_curve_passes_through_the_estimate_at_the_true_slope(study):
    curve = study.curve("Living area")
    assert curve.prices[curve.values.index(1800)] == pytest.approx(study.estimate.price)
    slope = np.polyfit(np.log(curve.values), np.log(curve.prices), 1)[0]
    assert slope == pytest.approx(0.6, abs=0.1)


def test_every_figure_is_the_forms_after_the_same_change(ames, ames_valuer):
    form = form_for(ames)
    sale = ames.facts(ames.sales.iloc[4])
    home = {field.column.name: sale[field.column.name] for field in form.main}
    home |= {"Overall quality": 7.0, "Full bathrooms": 2.0}
    study = WhatIf(ames_valuer, form, home, ames_valuer.estimate_one(home))
    ideas = {idea.changes[0]: idea.after for idea in study.ideas()}
    for name, value in (("Full bathrooms", 3.0), ("Overall quality", 8.0)):
        price, curve = ames_valuer.estimate_one(home | {name: value}).price, study.curve(name)
        assert study.outcome({name: value}).after == price
        assert curve.prices[curve.values.index(value)] == price
    assert ideas["Overall quality from 7 to 8"] == price


def test_this_home_is_drawn_at_its_estimate_or_not_at_all(study):
    known, unknown = study.curve("Neighbourhood"), study.curve("Year built")
    assert list(known.prices) == sorted(known.prices)
    assert known.prices[known.values.index("Dogwood")] == study.estimate.price
    assert unknown.own is None


def test_the_unknown_facts_that_follow_are_named(study):
    sentence = study.followers({"Living area": 3200.0})
    assert "Bedrooms from 3 to 5" in sentence
    assert "Bathrooms" not in sentence


@pytest.mark.parametrize("seed", range(20))
def test_the_reasons_shown_add_up_as_shown(seed):
    random = np.random.default_rng(seed)
    amounts = sorted(random.normal(0, 9000, seed) * random.random(seed) ** 4, key=abs)[::-1]
    steps = tuple(Reason(f"Fact {at}", "", amount) for at, amount in enumerate(amounts))
    shown = main_reasons(Reasons(250_049.0, steps, 250_049 + sum(amounts)))
    figures = [shown.typical, *(step.amount for step in shown.steps)]
    assert sum(figures) == shown.estimate == round(250_049 + sum(amounts), -2)
    assert all(figure % 100 == 0 for figure in figures)
    assert len(shown.steps) <= 9


def test_the_reasons_are_told_and_drawn_with_labels_as_text():
    steps = (Reason("Living area", "900", -30_000), Reason("<b>x</b>", "Yes", 10_000))
    reasons = Reasons(200_000, steps, 180_000)
    assert reasons_sentence(reasons, "$") == (
        "This home is worth $20,000 less than the market's typical home, "
        "mainly for its living area."
    )
    figure = waterfall(reasons, "$")
    ends = np.add(figure.data[0].base, figure.data[0].x)
    assert list(ends) == [200_000, 200_000, 180_000, 180_000]
    assert figure.layout.yaxis.ticktext[2].startswith("&lt;b&gt;x")
