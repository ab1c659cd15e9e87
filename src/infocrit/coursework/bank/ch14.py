"""Chapter 14: choosing regression variables."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

import infocrit as ic
from infocrit.coursework import (
    Choice,
    Formula,
    Number,
    Problem,
    Written,
    between,
    exercise,
    require,
    require_clear_winner,
)

SOIL = ["SAL", "pH", "K", "Na", "Zn"]
SUBSETS = ["1", "A", "B", "C", "A + B", "A + C", "B + C", "A + B + C"]
LOAD_GRASS = "grass = ic.datasets.linthurst()"
VARIANCE_NOT_COUNTED = "The variance is a parameter too, and counts in $k$."


@exercise(
    "14.1",
    "Ten samples fewer",
    "easy",
    draw=lambda rng: {"lost": np.sort(rng.choice(45, size=10, replace=False))},
)
def fewer_rows(lost: Sequence[int] = (0, 4, 9, 12, 17, 21, 26, 30, 37, 43)) -> Problem:
    rows = [int(row) for row in lost]
    table = ic.all_subsets(ic.datasets.linthurst().drop(index=rows), "biomass")
    require_clear_winner(table.aic)
    aic, bic = table.aic.iloc[0], table.bic.iloc[0]
    return Problem(
        """
        Suppose that ten of the marsh-grass samples had been lost on the way to the
        laboratory. The table `arrived` holds the other 35. Rank the regressions of
        `biomass` on every subset of the five soil variables.
        """,
        Choice("Which model does AIC choose?", table.index[0], terms=SOIL),
        Number(
            "What is its AIC?",
            aic,
            decimals=2,
            mistakes={aic - 2: VARIANCE_NOT_COUNTED, bic: "That is its BIC."},
        ),
        Number(
            "What is its Akaike weight among the 32 models?",
            table.weight.iloc[0],
            decimals=3,
        ),
        hint="Repeat the chapter's comparison of all subsets, on these rows only.",
        setup=f"lost = {rows}\narrived = ic.datasets.linthurst().drop(index=lost)",
    )


@exercise(
    "14.2",
    "A line from three sums",
    "easy",
    draw=lambda rng: {
        "n": rng.integers(12, 31),
        "sxx": rng.integers(30, 61),
        "sxy": rng.integers(12, 29),
        "syy": rng.integers(65, 100),
    },
)
def line(n: int = 20, sxx: int = 40, sxy: int = 26, syy: int = 90) -> Problem:
    slope = sxy / sxx
    rss = syy - slope * sxy
    gain = n * np.log(syy / rss)
    require(abs(gain - 2) > 0.5, "the two models nearly tie")
    return Problem(
        rf"""
        A predictor and a response have been centred, so that each adds up to zero over
        the $n = {n}$ observations. Then $\sum x_i^2 = {sxx}$, $\sum x_i y_i = {sxy}$
        and $\sum y_i^2 = {syy}$. Fit a straight line with an intercept, by hand.
        """,
        Number(
            "Find the slope.",
            slope,
            decimals=3,
            mistakes={sxy / syy: "That is the slope of $x$ on $y$."},
        ),
        Number(
            r"Find the maximum-likelihood estimate $\hat\sigma^2$.",
            rss / n,
            decimals=3,
            mistakes={
                rss / (n - 2): "That is the unbiased estimate.",
                rss / (n - 1): "Maximum likelihood divides by the sample size.",
                rss: "That is the RSS.",
            },
        ),
        Number(
            "Find the AIC of the line minus the AIC of the intercept alone.",
            2 - gain,
            decimals=2,
            mistakes={
                gain - 2: "The subtraction is the wrong way round.",
                -gain: "The line has one more parameter to pay for.",
            },
        ),
        hint=r"Write out the $2 \times 2$ matrix $X^\top X$. Centring makes it simple.",
    )


def _stepwise_end(scores: dict[str, float]) -> str:
    """Where stepwise selection stops, from the intercept alone."""
    members = {name: set(name) & set("ABC") for name in scores}
    model = "1"
    while True:
        moves = [name for name in scores if len(members[name] ^ members[model]) <= 1]
        require_clear_winner([scores[name] for name in moves])
        best = min(moves, key=scores.__getitem__)
        if best == model:
            return model
        model = best


def _scores_with_twins(rng: np.random.Generator) -> dict[str, Any]:
    first, gap, other, noise = rng.normal(size=(4, 30))
    columns = np.column_stack([first, first + 0.15 * gap, other])
    data = pd.DataFrame(rng.permutation(columns, axis=1), columns=list("ABC"))
    data["y"] = gap + rng.choice([0, 0.8]) * other + noise
    return {"aics": ic.all_subsets(data, "y").aic[SUBSETS].round(1).tolist()}


@exercise("14.3", "Stepwise by hand", "medium", draw=_scores_with_twins)
def stepwise_by_hand(
    aics: Sequence[float] = (120.4, 121.9, 113.2, 121.1, 114.8, 109.5, 114.3, 101.7),
) -> Problem:
    scores = dict(zip(SUBSETS, aics, strict=True))
    end, best = _stepwise_end(scores), min(scores, key=scores.__getitem__)
    require(scores[end] - scores[best] > 2, "stepwise selection loses too little")
    rows = "\n".join(f"| {name} | {score:.1f} |" for name, score in scores.items())
    return Problem(
        "Here are all the regressions on three variables. Run the chapter's stepwise "
        "selection on paper, starting from the intercept alone.\n\n"
        f"| Model | AIC |\n|---|---|\n{rows}",
        Choice(
            "Where does it stop?",
            end,
            terms="ABC",
            mistakes={best: "That is the best model. Can single moves reach it?"},
        ),
        Number(
            "How far is its AIC above the lowest?",
            scores[end] - scores[best],
            decimals=1,
        ),
        Written(
            "What does the table suggest about the variables that it missed?",
            "Two of them help only together. They are probably highly correlated, "
            "with the response depending on a contrast between them.",
        ),
        hint="From each model, only three others are one move away.",
    )


@exercise(
    "14.4",
    "A floor for BIC",
    "medium",
    draw=lambda rng: {
        "n": rng.integers(40, 91),
        "free": rng.integers(4, 9),
        "largest": rng.integers(325, 350),
    },
)
def floor(n: int = 60, free: int = 6, largest: int = 331) -> Problem:
    lowest = largest - free * np.log(n)
    ratio = np.exp((310 - lowest) / n)
    require(ratio > 1.02, "the family is dismissed already")
    return Problem(
        f"""
        In a search on $n = {n}$ rows, the best model so far has a BIC of 310. The
        search comes to a family with {free} free variables, whose largest member has a
        BIC of {largest}.
        """,
        Number(
            "Find the floor under the family's BICs, using only the fact that removing "
            "variables never lowers the RSS.",
            lowest,
            decimals=2,
            mistakes={
                largest - 2 * free: "That uses AIC's price for a parameter.",
                largest - free * np.log10(n): "BIC uses the natural logarithm.",
            },
        ),
        Number(
            "Now suppose that dropping any one free variable multiplies the RSS by at "
            "least $r$. How large must $r$ be to lift the floor to 310?",
            ratio,
            decimals=3,
            mistakes={
                ratio ** (1 / free): "The costs need not pile up: dropping several "
                "variables may cost little more than dropping one."
            },
        ),
        hint="Every member but the largest lacks at least one free variable.",
    )


@exercise(
    "14.5",
    "A missing column",
    "medium",
    draw=lambda rng: {"variables": [name for name in SOIL if rng.random() < 0.5]},
)
def planted_error(variables: Sequence[str] = ("SAL", "Zn")) -> Problem:
    require(variables, "the model needs a predictor")
    grass, names = ic.datasets.linthurst(), list(variables)
    fit = ic.regression(grass, "biomass", names)
    rss = np.linalg.lstsq(grass[names], grass.biomass)[1][0]
    claimed = ic.aic(ic.normal_loglik(rss, fit.n), fit.k)
    require(claimed - fit.aic > 1, "the error would not show")
    columns = ", ".join(f'"{name}"' for name in names)
    return Problem(
        f"""
        A colleague computes the AIC of the marsh-grass model {" + ".join(names)}. The
        result is {claimed:.2f}, which is not the value in the chapter's table.

        ```python
        X, y = grass[[{columns}]].to_numpy(), grass.biomass
        e = y - X @ np.linalg.solve(X.T @ X, X.T @ y)
        aic = 45 * (np.log(2 * np.pi * np.mean(e**2)) + 1) + 2 * {fit.k}
        ```
        """,
        Written(
            "What is wrong, and what property of the residuals would have exposed it?",
            "$X$ has no column of ones, so the fit has no intercept, although $k$ "
            "counts one. With an intercept the residuals add up to zero.",
        ),
        Number(
            "Mend the code. What is the coefficient that was missing?",
            fit.params["intercept"],
            decimals=1,
            mistakes={
                grass.biomass.mean(): "That holds only if the predictors are centred."
            },
        ),
        hint="How many normal equations does the code solve? How many should it?",
        setup=LOAD_GRASS,
    )


@exercise(
    "14.6",
    "Why twins hide",
    "hard",
    draw=lambda rng: {
        "n": rng.integers(40, 81),
        "r": rng.integers(9, 14) / 100,
        "rho": rng.integers(90, 96) / 100,
    },
)
def twins(n: int = 50, r: float = 0.12, rho: float = 0.95) -> Problem:
    gain = -n * np.log(1 - 2 * r**2 / (1 - rho))
    return Problem(
        r"""
        A response and two predictors are each centred, and scaled so that their squares
        add up to 1. The predictors have correlation $\rho$ with each other. The
        response has correlation $r$ with the first and $-r$ with the second.
        """,
        Formula(
            "Find the RSS of the regression on both predictors.",
            "1 - 2 r^2/(1 - rho)",
            between("r", -0.2, 0.2) | between("rho", -0.9, 0.9),
            mistakes={
                "1 - 2 r^2": "That holds only for uncorrelated predictors.",
                "1 - 2 r^2/(1 + rho)": "The two correlations have opposite signs.",
                "2 r^2/(1 - rho)": "That is the part explained, not the part left.",
            },
        ),
        Number(
            rf"Take $n = {n}$, $r = {r}$ and $\rho = {rho}$. Starting from the "
            "intercept alone, by how much does adding one predictor raise the AIC?",
            2 + n * np.log(1 - r**2),
            decimals=2,
        ),
        Number(
            "By how much does adding both lower it?",
            gain - 4,
            decimals=2,
            mistakes={gain - 2: "There are two more parameters to pay for."},
        ),
        hint=r"With this scaling, the entries of $X^\top X$ and $X^\top y$ are "
        "correlations, and the intercept is zero.",
    )


@exercise("14.7", "Predicting a new site", "hard")
def new_site() -> Problem:
    grass, site = ic.datasets.linthurst(), np.arange(45) // 5
    models, errors = ["1", "pH", "pH + Na", " + ".join(SOIL)], []
    for model in models:
        X = np.c_[np.ones(45), grass[[s for s in SOIL if s in model.split()]]]
        missed = [
            grass.biomass[out]
            - X[out] @ np.linalg.lstsq(X[~out], grass.biomass[~out])[0]
            for out in (site == s for s in range(9))
        ]
        errors.append(np.sqrt(np.mean(np.square(missed))))
    return Problem(
        """
        How well would the soil predict the grass at a site that we have not visited?
        Leave out the five rows of one `site`, fit a model to the other 40, and predict
        the five. Do this for all nine sites, and take the root mean square of the 45
        errors.
        """,
        Number(
            "Find this error for pH + Na.",
            errors[2],
            decimals=1,
            mistakes={
                np.sqrt(ic.regression(grass, "biomass", "pH + Na").variance): (
                    "That is the error on the rows that were fitted."
                )
            },
        ),
        Choice("Which model has the least?", models[int(np.argmin(errors))], models),
        Written(
            "Why is it not enough to leave out one row at a time?",
            "The row's four neighbours stay in the fit and share its site's error, so "
            "that measures prediction at a site already visited.",
        ),
        hint="`grass[site != s]` holds the rows to fit when site `s` is left out.",
        setup=f"{LOAD_GRASS}\nsite = np.repeat(np.arange(1, 10), 5)",
    )
