import threading
from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import minimize
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.svm import SVR

from core.data.columns import Role
from core.errors import InputError
from core.jobs import Job, Queue
from core.models.lab import Lab, tuning
from core.models.lab.cross_validation import CrossValidator
from core.models.lab.fitting import fit_single, losses_of
from core.models.lab.studies import effects, error_curve
from core.models.lab_recipes import BASELINE, LABELS, VALUER, Ensemble, Single
from core.models.lab_recipes.algorithms import ALGORITHMS
from core.models.lab_recipes.combiners import fit_weights
from core.models.lab_recipes.estimators import SupportVectors
from core.models.lab_recipes.preparation import Preparation
from core.stats.metrics import rmsle

RIDGE, TREE, SVR_ = Single("ridge"), Single("decision_tree"), Single("svr")
STACK = Ensemble("linear", (RIDGE, TREE))


def repriced(market, rows, factor):
    sales = market.sales.copy()
    sales.loc[rows, market.price.name] *= factor
    return replace(market, sales=sales, digest="repriced")


@pytest.fixture(scope="module")
def small(simulated):
    return simulated.take(np.arange(100))


@pytest.fixture(scope="module")
def validator(simulated):
    return CrossValidator(simulated)


@pytest.mark.parametrize("key", list(ALGORITHMS))
def test_each_algorithm_learns_the_market(simulated, key):
    model = fit_single(Single(key), simulated.take(np.arange(300)))
    unseen = simulated.take(np.arange(300, len(simulated)))
    # The noise alone is 0.07, and the prices' own spread is over 0.22.
    limit = 0.1 if ALGORITHMS[key].family == "linear" else 0.16
    assert 0.05 < rmsle(model.predict(unseen.sales), unseen.prices) < limit


def test_cross_validation_agrees_with_scikit_learn(simulated):
    kept = (Role.PRICE, Role.LIVING_AREA, Role.BATHS)
    market = replace(simulated, columns=tuple(it for it in simulated.columns if it.role in kept))
    plain = Preparation(skew="none", derived=False, remove_outliers=False)
    inputs = market.sales[[column.name for column in market.features]]
    folds = KFold(5, shuffle=True, random_state=0)
    expected = cross_val_predict(LinearRegression(), inputs, np.log(market.prices), cv=folds)
    estimates = CrossValidator(market).score(Single("ols", plain)).estimates
    assert np.log(estimates) == pytest.approx(expected, abs=1e-5)


def test_changing_locked_prices_changes_no_model_and_no_cross_validated_score(small):
    selected = Single(
        "lightgbm", Preparation(best_facts=4, drop_no_effect=True, encoding="ordinal")
    )
    recipes = [RIDGE, selected, Single("neural_network"), Single(BASELINE), Single(VALUER), STACK]
    first = Lab(small)
    second = Lab(repriced(small, first.locked.sales.index, 3))
    for lab in (first, second):
        lab.add(recipes)
        lab.wait()
        lab.unlock(lab.notes.entries[:1])
        lab.wait()
    assert len(first.notes.entries) == len(recipes)
    for one, other in zip(first.notes.entries, second.notes.entries, strict=True):
        np.testing.assert_array_equal(one.score.estimates, other.score.estimates)
        prices = [lab.validator.fit(one.recipe).predict(small.sales) for lab in (first, second)]
        np.testing.assert_array_equal(*prices)
    assert first.notes.locked.keys() == {RIDGE}
    assert first.notes.locked[RIDGE] < 0.15 < 1 < second.notes.locked[RIDGE]


@pytest.mark.parametrize("recipe", [RIDGE, STACK, Ensemble("fitted", (STACK, SVR_))])
def test_a_folds_own_prices_never_reach_its_estimates(small, recipe):
    fold = CrossValidator(small).folds == 2
    before = CrossValidator(small).score(recipe).estimates
    after = CrossValidator(repriced(small, fold, 1.3)).score(recipe).estimates
    np.testing.assert_array_equal(before[fold], after[fold])
    assert (before[~fold] != after[~fold]).all()


def test_a_home_sold_twice_stays_on_one_side(small):
    homes = small.sales.index.to_series().rank().floordiv(2)
    lab = Lab(replace(small, homes=homes))
    assert not set(homes[lab.locked.sales.index]) & set(homes[lab.validator.market.sales.index])
    folds = set(zip(homes[lab.validator.market.sales.index], lab.validator.folds, strict=True))
    assert len(folds) == len({home for home, _ in folds})


def test_held_out_sales_are_scored_but_not_learnt_from(small):
    market = small.holding_out(frozenset(small.sales.index[:5]))
    changed = repriced(market, small.sales.index[:5], 1.2)
    before, after = CrossValidator(market).score(STACK), CrossValidator(changed).score(STACK)
    np.testing.assert_array_equal(before.estimates, after.estimates)
    assert before.rmsle != after.rmsle


def test_weights_by_hand_give_a_weighted_geometric_mean(validator):
    ridge, tree = validator.score(RIDGE).estimates, validator.score(TREE).estimates
    blend = validator.score(Ensemble("by_hand", (RIDGE, TREE), (30, 10)))
    assert blend.estimates == pytest.approx(ridge**0.75 * tree**0.25)


def test_fitted_weights_are_the_constrained_optimum():
    random = np.random.default_rng(0)
    truth = random.normal(12, 0.4, 500)
    errors = random.normal(0, [0.1, 0.2, 0.05], (500, 3))
    errors[:, 2] += 3 * errors[:, 0]
    expected = minimize(
        lambda weights: np.sum((errors @ weights) ** 2),
        np.ones(3) / 3,
        bounds=[(0, 1)] * 3,
        constraints={"type": "eq", "fun": lambda weights: weights.sum() - 1},
    )
    assert fit_weights(truth[:, None] + errors, truth).shares == pytest.approx(expected.x, abs=1e-3)


@pytest.mark.parametrize("method", ["fitted", "linear", "svr", "xgboost"])
def test_a_learnt_combination_beats_an_average_with_a_poor_member(validator, method):
    members = (RIDGE, Single(BASELINE))
    average = validator.score(Ensemble("average", members))
    assert validator.score(Ensemble(method, members)).rmsle < 0.95 * average.rmsle


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("average", (RIDGE,)), "at least two"),
        (("by_hand", (RIDGE, TREE), (0, 0)), "weight above zero"),
        (("svr", (STACK, TREE)), "not another stack"),
        (("average", (Single(VALUER), TREE)), "can't join"),
    ],
)
def test_ensembles_that_make_no_sense_are_refused(arguments, message):
    with pytest.raises(InputError, match=message):
        Ensemble(*arguments)


def test_the_fast_svr_predicts_as_scikit_learns():
    inputs = np.random.default_rng(0).normal(size=(80, 4))
    model = SupportVectors().fit(inputs[:60], inputs[:60, 0] ** 2)
    assert model.predict(inputs[60:]) == pytest.approx(SVR.predict(model.svr_, inputs[60:]))


def test_the_network_has_three_relu_layers_and_falling_losses(small):
    model = fit_single(Single("neural_network"), small)
    network, losses = model.regression.estimator.network_, losses_of(model)
    assert (len(network.coefs_), network.activation, network.solver) == (4, "relu", "adam")
    assert (losses.min(axis=0) < losses[0] / 2).all()


def test_the_baseline_is_area_times_the_local_median_rate(simulated):
    sales = simulated.sales[simulated.sales["Neighbourhood"] == "Dogwood"]
    rate = (sales["Sale price"] / sales["Living area"]).median()
    home = simulated.frame([{"Neighbourhood": "Dogwood", "Living area": 1000}])
    assert fit_single(Single(BASELINE), simulated).predict(home) == pytest.approx(1000 * rate)


@pytest.mark.parametrize("search", list(tuning.SEARCHES))
def test_tuning_starts_from_the_defaults_and_finds_better(small, search, monkeypatch):
    monkeypatch.setattr(tuning, "MOST_TRIALS", 10)
    lab = Lab(small)
    lab.tune(RIDGE, search, 600)
    lab.wait()
    attempts, (best,) = lab.notes.attempts, lab.leaderboard
    assert (len(attempts), attempts[0].recipe) == (10, RIDGE)
    assert best.name == "Ridge (tuned)"
    assert best.score.rmsle == min(it.rmsle for it in attempts) < attempts[0].rmsle


def test_tuning_stops_when_the_budget_is_spent(validator):
    assert len(list(tuning.tune(validator, RIDGE, "grid", 1e-9))) == 1


def test_an_effect_is_the_difference_between_two_scores(small):
    validator = CrossValidator(small)
    found = {effect.label: effect.change for effect in effects(validator, RIDGE)}
    raw = validator.score(Single("ridge", Preparation(landmarks=False)))
    assert found["Add nearness to districts: No"] == raw.rmsle - validator.score(RIDGE).rmsle != 0


def test_the_error_curve_matches_the_entries_that_it_offers(small):
    validator = CrossValidator(small)
    curve = error_curve(validator, RIDGE)
    assert curve[0].facts == ("Living area",)
    assert curve[-1].rmsle == pytest.approx(validator.score(RIDGE).rmsle)
    three = validator.score(Single("ridge", Preparation(best_facts=3)))
    assert curve[2].rmsle == pytest.approx(three.rmsle)


def test_a_model_too_slow_for_the_market_is_offered_a_sample(simulated, monkeypatch):
    monkeypatch.setitem(ALGORITHMS, "svr", replace(ALGORITHMS["svr"], most_sales=50))
    lab = Lab(simulated)
    assert {recipe.key for recipe in lab.defaults()} == set(LABELS) - {"svr"}
    (slow,) = lab.too_slow()
    assert lab.validator.fit(slow).regression.estimator.svr_.shape_fit_[0] <= 50
    assert np.isfinite(lab.validator.score(slow).estimates).all()


def test_a_large_market_is_compared_on_a_sample_and_can_be_learnt_whole(simulated, monkeypatch):
    monkeypatch.setattr("core.models.lab.MOST_COMPARED", 60)
    lab = Lab(simulated)
    assert len(lab.validator.market) == 60
    assert lab.validator.market.sales.index.intersection(lab.locked.sales.index).empty
    job = lab.fitting(STACK, True)
    job.finished.wait()
    whole = fit_single(RIDGE, simulated).predict(simulated.sales)
    assert job.result.members[0].predict(simulated.sales) == pytest.approx(whole)


def test_preparing_in_chunks_changes_no_estimate(small, monkeypatch):
    market = repriced(small, small.sales.index[40], 10)
    whole = fit_single(RIDGE, market).predict(small.sales)
    monkeypatch.setattr("core.models.lab.preprocessing.pipeline.CHUNK", 7)
    assert fit_single(RIDGE, market).predict(small.sales) == pytest.approx(whole, rel=1e-5)


def test_too_few_sales_are_refused(simulated):
    with pytest.raises(InputError, match=r"at least 20 homes, .* has 12"):
        Lab(simulated.take(np.arange(12)))


def test_cancel_stops_the_running_job_and_those_that_wait_but_not_later_ones():
    queue, started, resume = Queue(), threading.Event(), threading.Event()

    def slow(progress):
        progress(0.5)
        started.set()
        resume.wait()
        progress(0.6)
        return "finished"

    jobs = [queue.add(Job("Slow", slow)), queue.add(Job("Waiting", lambda progress: 1))]
    started.wait()
    assert queue.status() == (0.25, "Slow")
    queue.cancel()
    jobs.append(queue.add(Job("Broken", lambda progress: 1 / 0)))
    jobs.append(queue.add(Job("Later", lambda progress: 2)))
    resume.set()
    jobs[-1].finished.wait()
    assert [job.result for job in jobs] == [None, None, None, 2]
    assert [bool(job.problem) for job in jobs] == [False, False, True, False]


def test_the_valuer_is_scored_on_the_same_sales_and_folds_as_the_rest(simulated, monkeypatch):
    # As in a large market, where the valuer's own calibration stops early.
    monkeypatch.setattr("core.models.valuer.settings.Calibration.ENOUGH", 50)
    score = CrossValidator(simulated).score(Single(VALUER))
    assert np.isfinite(score.estimates).all()
    assert len(score.by_fold) == 5
