"""Chapter 9: the optimism of the fitted likelihood."""

from collections.abc import Sequence

import numpy as np

from infocrit.coursework import (
    Choice,
    Formula,
    Number,
    Problem,
    Written,
    data_code,
    exercise,
    positive,
    require,
    require_clear_winner,
    whole,
)

Sample = Sequence[float]


@exercise(
    "9.1",
    "A forecast for the repeat",
    "easy",
    draw=lambda rng: {
        "groups": rng.integers(3, 9),
        "loglik": -rng.integers(4000, 6000) / 10,
        "gain": rng.choice([0.4, 0.9, 1.3, 3.1, 5.2, 8.5]),
    },
)
def repeat_trial(groups: int = 5, loglik: float = -431.6, gain: float = 2.7) -> Problem:
    k = groups + 1
    corrected = {"one mean": loglik - gain - 2, "separate means": loglik - k}
    require_clear_winner([-score for score in corrected.values()])
    return Problem(
        f"""
        A trial has 300 observations in {groups} groups. A normal model with a
        separate mean for each group and one unknown variance has the maximised
        log-likelihood ${loglik:.1f}$. With one mean for all the groups it is
        ${loglik - gain:.1f}$. Take each model's optimism to be that of a correct model
        in a large sample.
        """,
        Number(
            "Estimate the log-likelihood of the fit with separate means on a repeat "
            "of the trial.",
            loglik - k,
            decimals=1,
            mistakes={
                loglik - groups: "The variance is a parameter too, and counts in $k$.",
                loglik + k: "The fit does worse on new data, not better.",
                loglik - k / 2: "That allows for only one of the two gaps.",
                loglik - 2 * k: "The factor 2 belongs to the scale of $-2\\ell$.",
            },
        ),
        Choice(
            "Which fit do you expect to do better on the repeat?",
            max(corrected, key=corrected.__getitem__),
            list(corrected),
        ),
        hint="List everything that each model estimates.",
    )


@exercise(
    "9.2",
    "Three gaps in one sample",
    "easy",
    draw=lambda rng: {"y": (rng.exponential(2, size=8) + 0.05).round(1)},
)
def three_gaps(y: Sample = (0.4, 2.3, 1.1, 0.2, 3.0, 0.9, 1.6, 0.5)) -> Problem:
    n, ratio = len(y), float(np.mean(y)) / 2
    require(0.2 < abs(np.log(ratio)) < 1, "the gaps are too small or too large")
    gain = n * (ratio - 1 - np.log(ratio))
    luck = n * (1 - ratio)
    loss = n * (1 / ratio - 1 + np.log(ratio))
    return Problem(
        r"""
        Suppose that the waiting times `y` come from an exponential distribution with
        rate $\lambda_0 = 1/2$. Fit the model $f(y \mid \lambda) = \lambda e^{-\lambda
        y}$, and find this sample's three gaps.
        """,
        Number("Find $d_1$.", gain, decimals=2, mistakes={0.5: "That is an average."}),
        Number(
            "Find $d_2$.",
            luck,
            decimals=2,
            mistakes={0: "It is zero on average, not in every sample."},
        ),
        Number(
            "Find $d_3$.",
            loss,
            decimals=2,
            mistakes={
                gain: "That is $d_1$. The two agree only in large samples.",
                loss / n: "That is for one new observation, and we need $n$.",
            },
        ),
        hint=r"To get $\eta(\lambda)$, average $\log f(Z \mid \lambda)$ over the true "
        "distribution of $Z$. Only its mean is needed.",
        setup=data_code(y=y),
    )


@exercise(
    "9.3",
    "A sandwich by hand",
    "medium",
    draw=lambda rng: {
        "first": rng.integers(3, 10),
        "second": rng.integers(4, 10),
        "n": 50 * rng.integers(1, 5),
    },
)
def sandwich(first: int = 5, second: int = 4, n: int = 100) -> Problem:
    info, curvature = np.array([[first, 1], [1, second]]), np.array([[2, 1], [1, 3]])
    bread = np.linalg.inv(curvature)
    trace = np.trace(info @ bread)
    require(trace > 2.5, "the model would look correct")
    return Problem(
        rf"""
        A model with two parameters is fitted to $n = {n}$ observations, and

        $$\hat I = \begin{{pmatrix}} {first} & 1 \\ 1 & {second} \end{{pmatrix}}, \quad
        \hat J = \begin{{pmatrix}} 2 & 1 \\ 1 & 3 \end{{pmatrix}}.$$
        """,
        Number(
            r"What does TIC add to $-2\ell(\hat\theta)$?",
            2 * trace,
            decimals=2,
            mistakes={
                trace: "That is the optimism. The criterion doubles it.",
                4: "That is $2k$, which assumes a correct model.",
                2 * np.trace(curvature @ np.linalg.inv(info)): (
                    "You have inverted the wrong matrix."
                ),
                first + 2 * second / 3: "Invert the whole matrix, not its diagonal.",
            },
        ),
        Number(
            "Find the sandwich standard error of the first parameter's estimate.",
            np.sqrt((bread @ info @ bread)[0, 0] / n),
            digits=3,
            mistakes={
                np.sqrt(bread[0, 0] / n): "That assumes a correct model.",
                (bread @ info @ bread)[0, 0] / n: "That is the variance.",
            },
        ),
        hint=r"Both parts need $\hat J^{-1}$. Variances lie on a covariance matrix's "
        "diagonal.",
    )


@exercise(
    "9.4",
    "Counts that vary too much",
    "medium",
    draw=lambda rng: {"y": rng.negative_binomial(2, 0.3, size=12)},
)
def overdispersion(y: Sample = (0, 7, 2, 1, 12, 3, 0, 5, 9, 1, 2, 8)) -> Problem:
    require(np.var(y) > 1.5 * np.mean(y) > 0, "the counts are not overdispersed")
    return Problem(
        r"""
        A Poisson model with mean $\lambda$ is fitted to counts whose true
        distribution has mean $m$ and variance $v$.
        """,
        Formula(
            r"Find $\mathrm{tr}(IJ^{-1})$.",
            "v/m",
            positive("m v"),
            mistakes={
                "1": "That holds only if the variance equals the mean.",
                "m/v": "You have exchanged $I$ and $J$.",
                "v/m^2": "That is $I$ alone.",
            },
        ),
        Number(
            r"Find $\mathrm{tr}(\hat I \hat J^{-1})$ for the invented counts `y`.",
            np.var(y) / np.mean(y),
            decimals=2,
            mistakes={
                np.var(y, ddof=1) / np.mean(y): r"$\hat I$ divides by $n$, not $n - 1$."
            },
        ),
        hint=r"Find $\lambda_0$ first. Then take the variance of the score and the "
        "mean of its slope, both under the true distribution.",
        setup=data_code(y=y),
    )


@exercise(
    "9.5",
    "The optimism that vanished",
    "medium",
    draw=lambda rng: {"sd": rng.integers(15, 50) / 10},
)
def planted_error(sd: float = 3) -> Problem:
    return Problem(
        rf"""
        A student fits the model $\mathrm{{N}}(\mu, 1)$ to samples whose true standard
        deviation is {sd:g}. This simulation gives an answer within Monte Carlo error of
        zero, and the student concludes that a wrong model has no optimism.

        ```python
        from scipy import stats


        def loglik(y):
            return stats.norm.logpdf(y, y.mean(axis=1, keepdims=True)).sum(axis=1)


        old, new = np.random.default_rng(1).normal(0, {sd:g}, size=(2, 100_000, 10))
        print(np.mean(loglik(old) - loglik(new)))
        ```
        """,
        Written(
            "What is wrong with the code?",
            "It fits the mean again on the new sample, so both marks are home marks. "
            "The new sample must be judged at the old sample's estimate.",
        ),
        Number(
            "Find the true optimism from theory. A simulation is not precise enough.",
            sd**2,
            decimals=2,
            mistakes={
                1: "That is $k$, but this model has the wrong variance.",
                sd: "$I$ is a variance, not a standard deviation.",
                sd**2 / 2: "That allows for only one of the two gaps.",
                2 * sd**2: "That is the penalty, twice the optimism.",
            },
        ),
        hint="Which estimate of the mean meets the new sample?",
    )


@exercise("9.6", "An exact optimism", "hard")
def exact_exponential() -> Problem:
    return Problem(
        r"""
        An exponential model with rate $\lambda$ is fitted to $n \ge 2$ observations.
        It is correct, with true rate $\lambda_0$, so their sum $S$ has a gamma
        distribution with shape $n$ and rate $\lambda_0$.
        """,
        Formula(
            "Find the optimism exactly.",
            "n/(n - 1)",
            whole("n", 2),
            mistakes={
                "1": "That is the limit for large $n$.",
                "0": r"The mean of $1/S$ is not $1/\mathrm{E}(S)$.",
                "1/(n - 1)": "That is for one new observation, and we need $n$.",
            },
        ),
        hint=r"The logarithms cancel from $\ell(\hat\lambda) - n\eta(\hat\lambda)$. "
        "For the expectation that is left, recognise a gamma kernel.",
    )


@exercise("9.7", "An estimate at the edge", "hard")
def uniform() -> Problem:
    return Problem(
        r"""
        A sample of size $n$ is uniform on $(0, \theta_0)$, and we fit the uniform
        distribution on $(0, \theta)$. The estimate is the largest observation.
        """,
        Number(
            "Find $D_1$, which does not depend on $n$.",
            1,
            decimals=2,
            mistakes={0.5: "That is $k/2$, but this likelihood has no smooth peak."},
        ),
        Formula(
            "Over repeated samples, find the probability that one new observation has "
            "density zero under the fitted model.",
            "1/(n + 1)",
            whole("n"),
            mistakes={"1/n": "Count the new observation too."},
        ),
        Written(
            "What is $D_3$, and which of the chapter's assumptions has failed?",
            "It is infinite, since a new observation may have density zero. "
            "The support depends on the parameter.",
        ),
        hint=r"Find $\Pr(d_1 > t)$ from the chance that all $n$ values lie below a "
        "given point. For the second part, use symmetry.",
    )
