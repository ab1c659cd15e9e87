from itertools import combinations

import numpy as np
import pandas as pd
import pytest

import infocrit as ic
from infocrit.models import subsets
from infocrit.numerics.branch_and_bound import _joint_floors

CRITERIA = ["aic", "aicc", "bic"]


def simulate(seed, n, p):
    """Correlated terms, with effects that are absent, faint or strong by the seed."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, p)) @ (np.eye(p) + rng.normal(0, 0.1 * (seed % 5), (p, p)))
    effects = rng.normal(size=p) * (rng.random(p) < 0.6) * [0, 0.3, 5][seed % 3]
    data = pd.DataFrame(X).add_prefix("x")
    return data.assign(y=X @ effects + rng.normal(size=n))


def test_published_data_equal_r():  # R 4.2.2
    marsh = ic.all_subsets(ic.datasets.linthurst(), "biomass")
    assert (len(marsh), marsh.index[0]) == (32, "pH + Na")
    assert marsh.aic["SAL + pH + K + Na + Zn"] == pytest.approx(674.11, abs=0.005)
    for by, name, value, weight in [
        ("aic", "x1 + x2 + x4", 63.8662854718626, 0.246650664399329),
        ("aicc", "x1 + x2", 69.3123927621906, 0.565710640768287),
        ("bic", "x1 + x2", 66.5721901920368, 0.248332401499534),
    ]:
        best = ic.all_subsets(ic.datasets.cement(), "y", by=by).iloc[0]
        assert best.name == name
        assert (best[by], best.weight) == pytest.approx((value, weight), abs=1e-9)


@pytest.mark.parametrize("keep", [[], ["x1"], ["block", "x2"]])
@pytest.mark.parametrize("transform", [None, "log"])
@pytest.mark.parametrize("batch", [1, subsets.BATCH_CELLS])
def test_equals_fitting_each_subset(keep, transform, batch, monkeypatch):
    monkeypatch.setattr(subsets, "BATCH_CELLS", batch)
    data = simulate(1, 24, 3).assign(block=[1, 2, 3, 4] * 6, soil=list("abc") * 8)
    data.y += 10
    terms = list(data.columns.drop("y"))
    options = {"transform": transform, "categorical": ["block"]}
    fits = [
        ic.regression(data, "y", subset, **options)
        for size in range(6)
        for subset in combinations(terms, size)
        if set(keep) <= set(subset)
    ]
    table = ic.all_subsets(data, "y", keep=keep, **options)
    pd.testing.assert_frame_equal(table, ic.compare(fits), rtol=1e-9)


def test_orthogonal_design_with_exact_zeros():
    data = pd.DataFrame({"a": [1, 1, -1, -1] * 2, "b": [1, -1] * 4})
    data["y"] = data.a * data.b + data.a
    table = ic.all_subsets(data, "y")
    assert table.loglik["b"] == pytest.approx(ic.normal_loglik(16, 8))
    assert table.loglik["a"] == pytest.approx(ic.normal_loglik(8, 8))
    assert ic.best_subsets(data, "y", top=1).index[0] == "a"


@pytest.mark.parametrize("search", [ic.all_subsets, ic.best_subsets])
def test_every_model_loses_the_same_rows(search):
    data = simulate(1, 20, 3)
    data.loc[[0, 1], "x2"] = np.nan
    with pytest.warns(ic.MissingRowsWarning, match="'x2' lacks 2") as caught:
        table = search(data, "y")
    assert [warning.filename for warning in caught] == [__file__]
    assert table.attrs == {"rows_dropped": 2, "missing": {"x2": 2}}
    pd.testing.assert_frame_equal(table, search(data[2:], "y"))


@pytest.mark.parametrize("by", CRITERIA)
@pytest.mark.parametrize("seed", range(15))
def test_search_finds_the_top_of_the_full_table(seed, by):
    data = simulate(seed, n=[16, 30, 200, 60][seed % 4], p=14)
    keep, top = ["x3"] * (seed % 2), [1, 10, 300][seed // 5]
    full = ic.all_subsets(data, "y", by=by, keep=keep).drop(columns="weight")
    found = ic.best_subsets(data, "y", by=by, keep=keep, top=top)
    pd.testing.assert_frame_equal(found, full.head(top), rtol=1e-9)


@pytest.mark.parametrize("terms", [[], ["x0"], ["x0", "x1", "x2"]])
def test_search_with_a_kept_factor_and_fewer_models_than_asked(terms):
    data = simulate(2, 24, 3).assign(soil=list("abc") * 8)
    full = ic.all_subsets(data, "y", terms, keep="soil").drop(columns="weight")
    pd.testing.assert_frame_equal(ic.best_subsets(data, "y", terms, keep="soil"), full)


@pytest.mark.parametrize("seed", range(20))
def test_no_set_of_terms_costs_less_than_its_floor(seed):
    rng = np.random.default_rng(seed)
    C = np.corrcoef(rng.normal(size=(6, 8)) + rng.normal(size=8) * (seed % 3))
    b, worth = rng.normal(size=6), np.array([[rng.exponential() * (seed > 0)]])
    (floors,) = _joint_floors(C[None], b[None], worth)
    for size, floor in enumerate(floors, 1):
        sets = map(list, combinations(range(6), size))
        least = min(b[T] @ np.linalg.solve(C[np.ix_(T, T)], b[T]) for T in sets)
        assert floor <= least + 1e-12


def test_search_of_forty_orthogonal_terms():
    # The RSS is additive here, so the best model of each size has the largest effects.
    rng = np.random.default_rng(0)
    Q = np.linalg.qr(np.c_[np.ones(200), rng.normal(size=(200, 40))]).Q[:, 1:]
    y = Q @ rng.normal(0, 2, 40) + rng.normal(size=200)
    gains = np.sort((y @ Q) ** 2)[::-1]
    rss = 200 * y.var() - np.r_[0, gains.cumsum()]
    expected = ic.aic(ic.normal_loglik(rss, 200), np.arange(41) + 2).min()
    table = ic.best_subsets(pd.DataFrame(Q).assign(y=y), "y")
    assert table.aic.iloc[0] == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("search", [ic.all_subsets, ic.best_subsets])
@pytest.mark.parametrize("seed", range(6))
def test_ranking_ignores_units_and_order(search, seed):
    rng, data = np.random.default_rng(seed), simulate(seed, 40, 8)
    changed = (data + rng.normal(0, 100, 9)) * 10.0 ** rng.integers(-12, 12, 9)
    changed = changed.iloc[rng.permutation(40), rng.permutation(9)]
    a, b = (search(d, "y", by=CRITERIA[seed % 3]) for d in (data, changed))
    assert [set(name.split()) for name in a.index] == [set(n.split()) for n in b.index]
    np.testing.assert_allclose(a.delta, b.delta, atol=1e-8)


def test_kept_terms_do_not_count_towards_the_limit():
    data = simulate(0, 60, 45)
    assert len(ic.all_subsets(data, "y", keep=data.columns[:42])) == 8
    assert len(ic.best_subsets(data, "y", keep=data.columns[:42])) == 8


@pytest.mark.parametrize(
    ("search", "data", "options", "cause"),
    [
        (ic.all_subsets, simulate(0, 60, 21), {}, "Use best_subsets"),
        (ic.best_subsets, simulate(0, 60, 41), {}, "at most 40"),
        (ic.best_subsets, simulate(0, 6, 5), {}, "saturated"),
        (ic.all_subsets, simulate(0, 6, 7), {}, "saturated.*at most 4 slopes"),
        (ic.best_subsets, simulate(0, 9, 2).assign(s=list("abc") * 3), {}, "keep="),
        (ic.best_subsets, simulate(0, 9, 2), {"top": 0}, "top must be"),
        (ic.best_subsets, simulate(0, 9, 2), {"by": "cp"}, "by must be"),
        (ic.best_subsets, simulate(0, 3, 1), {"by": "aicc"}, "undefined"),
        (ic.all_subsets, simulate(0, 9, 2), {"keep": ["y"]}, "predict itself"),
        (ic.all_subsets, simulate(0, 9, 2).eval("w = x0 - x1"), {}, "combination"),
        (ic.all_subsets, simulate(0, 9, 2).eval("y = x0 - x1"), {}, "unbounded"),
    ],
)
def test_limits_and_bad_input(search, data, options, cause):
    with pytest.raises(ValueError, match=cause):
        search(data, "y", **options)
