"""Chapter 11: the Bayesian criterion."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import optimize

import infocrit as ic
from infocrit.coursework import (
    Choice,
    Formula,
    Number,
    Problem,
    Written,
    data_code,
    exercise,
    positive,
    real,
    require,
    require_clear_winner,
    whole,
)

UPSIDE_DOWN = "That is the Bayes factor the other way round."


@exercise(
    "11.1",
    "From a Bayes factor to a probability",
    "easy",
    draw=lambda rng: {"factor": rng.integers(5, 31), "percent": rng.integers(5, 31)},
)
def posterior_probability(factor: int = 12, percent: int = 10) -> Problem:
    needed = 19 * (100 - percent) / percent
    odds = factor * percent / (100 - percent)
    return Problem(
        f"""
        Model $M_1$ says that a drug has no effect, and $M_2$ that it has some. Of the
        drugs that reach this stage of testing, {percent}% have an effect. A trial gives
        the Bayes factor $B_{{21}} = {factor}$.
        """,
        Number(
            "Find the posterior probability of $M_2$.",
            odds / (1 + odds),
            decimals=3,
            mistakes={
                factor / (1 + factor): "The models were not equally probable before.",
                odds: "Those are the odds. Turn them into a probability.",
            },
        ),
        Number(
            "What Bayes factor would the trial have needed to make it 0.95?",
            needed,
            decimals=1,
            mistakes={19: "That would be enough from even odds."},
        ),
        hint="A probability $P$ corresponds to the odds $P/(1 - P)$.",
    )


@exercise(
    "11.2",
    "Three models from a paper",
    "easy",
    draw=lambda rng: {
        "n": rng.integers(60, 400),
        "logliks": (np.cumsum(rng.uniform([0, 0.5, 1], [9, 5, 8])) - 220).round(1),
    },
)
def three_models(
    n: int = 150, logliks: Sequence[float] = (-215.2, -211.4, -208.3)
) -> Problem:
    sizes, names = [2, 3, 5], ["A", "B", "C"]
    bics = ic.bic(logliks, sizes, n)
    require_clear_winner(list(bics))
    best = int(np.argmin(bics))
    return Problem(
        f"""
        Models A, B and C have 2, 3 and 5 parameters. Fitted to the same {n}
        observations, their maximised log-likelihoods are ${logliks[0]}$,
        ${logliks[1]}$ and ${logliks[2]}$.
        """,
        Choice("Which model does BIC choose?", names[best], names),
        Number(
            "With equal prior probabilities, what posterior probability does BIC give "
            "that model?",
            ic.weights(bics)[best],
            decimals=3,
            mistakes={
                ic.weights(2 * bics)[best]: "Halve the differences in the exponent.",
                ic.weights(ic.aic(logliks, sizes))[best]: "That is its Akaike weight.",
                ic.weights(ic.bic(logliks, np.divide(sizes, np.log(10)), n))[best]: (
                    "The penalty uses the natural logarithm."
                ),
            },
        ),
        hint="BIC estimates $-2$ times the logarithm of the evidence.",
    )


def _tosses(rng: np.random.Generator) -> dict[str, Any]:
    n = int(rng.integers(30, 81))
    return {"n": n, "heads": round(n * rng.uniform(0.6, 0.75))}


@exercise("11.3", "Is the coin fair?", "medium", draw=_tosses)
def fair_coin(n: int = 40, heads: int = 27) -> Problem:
    share = heads / n
    factor = 2**n / ((n + 1) * math.comb(n, heads))
    ratio = 2**n * share**heads * (1 - share) ** (n - heads)
    return Problem(
        r"""
        A particular sequence of $n$ tosses contains $S$ heads. Under $M_1$ the coin is
        fair. Under $M_2$ its chance of heads has a uniform prior on $(0, 1)$.
        """,
        Formula(
            "Find the Bayes factor $B_{21}$.",
            "2^n S! (n - S)!/(n + 1)!",
            whole("S", 0, 8) | whole("n", 8),
            mistakes={
                "(n + 1)!/(2^n S! (n - S)!)": UPSIDE_DOWN,
                "S! (n - S)!/(n + 1)!": "That is the evidence for $M_2$ alone.",
                "2^n/(n + 1)": "Only one of your evidences has a binomial coefficient.",
            },
        ),
        Number(
            f"Evaluate it for {heads} heads in {n} tosses.",
            factor,
            digits=3,
            mistakes={1 / factor: UPSIDE_DOWN},
        ),
        Number(
            "What Bayes factor does BIC give for those tosses?",
            ratio / math.sqrt(n),
            digits=3,
            mistakes={
                ratio: "That is the likelihood ratio, with no penalty.",
                ratio**2 / n: "Halve the difference of the BICs in the exponent.",
            },
        ),
        hint="The integrand of $m_2(y)$ is a beta kernel.",
    )


@exercise(
    "11.4",
    "Stirling's formula",
    "medium",
    draw=lambda rng: {"size": rng.integers(2, 26)},
)
def stirling(size: int = 5) -> Problem:
    ratio = math.sqrt(2 * math.pi * size) * (size / math.e) ** size
    ratio /= math.factorial(size)
    return Problem(
        r"The gamma integral says that $n! = \int_0^\infty t^n e^{-t}\,dt$.",
        Formula(
            "Approximate $n!$ by applying Laplace's method to this integral.",
            "sqrt(2 pi n) n^n e^(-n)",
            whole("n"),
            mistakes={
                "n^n e^(-n)": "That is the height of the peak. It also has a width.",
                "sqrt(2 pi/n) n^n e^(-n)": "The variance is one over the curvature.",
            },
        ),
        Number(
            f"Divide the approximation by the exact value, for $n = {size}$.",
            ratio,
            decimals=4,
            mistakes={1 / ratio: "The ratio is upside down."},
        ),
        hint="Find the maximum of the integrand's logarithm, and its curvature there.",
    )


@exercise(
    "11.5",
    "A peak of the wrong width",
    "medium",
    draw=lambda rng: {"y": (0.1 + rng.exponential(2, size=15)).round(1)},
)
def planted_error(
    y: Sequence[float] = (0.8, 3.1, 1.7, 0.4, 5.2, 2.3, 1.1, 0.6, 4.0, 2.8, 1.5, 0.9),
) -> Problem:
    n, total = len(y), float(np.sum(y))
    rate = n / total
    require(abs(rate - 1) > 0.1, "the curvature would equal its reciprocal")
    laplace = n * np.log(rate) - n - rate + np.log(2 * np.pi * rate**2 / n) / 2
    return Problem(
        r"""
        The waiting times `y` are exponential with rate $\lambda$, and the prior is
        $\pi(\lambda) = e^{-\lambda}$. This code is meant to give Laplace's
        approximation to the log evidence, expanded about the maximum-likelihood
        estimate.

        ```python
        rate = 1 / y.mean()
        loglik = len(y) * np.log(rate) - rate * y.sum()
        curvature = 1 / rate**2
        log_m = loglik - rate + np.log(2 * np.pi / curvature) / 2
        ```
        """,
        Written(
            "What is wrong, and what would it do to a comparison of models?",
            "The curvature is that of one observation, not of the sample. The peak "
            "never narrows, so BIC's penalty is lost and larger models are favoured.",
        ),
        Number(
            "Find the value that the code should give.",
            laplace,
            decimals=3,
            mistakes={laplace + np.log(n) / 2: "That is what it gives now."},
        ),
        Number(
            "Find the exact log evidence.",
            math.lgamma(n + 1) - (n + 1) * np.log(total + 1),
            decimals=3,
            mistakes={
                math.lgamma(n + 1) - (n + 1) * np.log(total): "The prior is missing."
            },
        ),
        hint="How should the width of the peak change as the sample grows?",
        setup=data_code(y=y),
    )


@exercise(
    "11.6",
    "Significant, and yet evidence for no effect",
    "hard",
    draw=lambda rng: {"score": rng.integers(200, 301) / 100},
)
def lindley(score: float = 2.5) -> Problem:
    require(abs(score) > 1.96, "the result is not significant")
    crossing = math.exp(score**2)
    even_odds = optimize.brentq(
        lambda n: n * score**2 / (n + 1) - math.log(n + 1), 1, crossing
    )
    return Problem(
        r"""
        A sample of size $n$ from $\mathrm{N}(\mu, 1)$ has mean $\bar y$. Under $M_1$,
        $\mu = 0$. Under $M_2$, $\mu$ has the unit-information prior
        $\mathrm{N}(0, 1)$. Write $z = \sqrt n\,\bar y$ for the usual test statistic.
        """,
        Formula(
            r"Find $2\log B_{21}$ exactly, in terms of $z$ and $n$.",
            "n z^2/(n + 1) - log(n + 1)",
            real("z") | whole("n"),
            mistakes={
                "z^2 - log(n)": "That is BIC's approximation.",
                "log(n + 1) - n z^2/(n + 1)": UPSIDE_DOWN,
            },
        ),
        Number(
            f"A study finds $z = {score}$. At what $n$ are the two BICs equal?",
            crossing,
            decimals=0,
            mistakes={
                math.sqrt(crossing): "BIC uses twice the log-likelihood.",
                even_odds: "That is where the exact Bayes factor is 1. Use the BICs.",
            },
        ),
        Written(
            "Why does BIC's error vanish here as $n$ grows with $z$ fixed, when in the "
            "chapter it did not?",
            "The estimate tends to the centre of a prior whose variance is that of one "
            "observation, so the remainder R tends to zero.",
        ),
        hint=r"Under $M_2$, $\bar y$ is the sum of two independent normal variables. "
        "Compare its densities under the two models.",
    )


@exercise("11.7", "A peak on the boundary", "hard")
def boundary() -> Problem:
    return Problem(
        r"""
        A junction has no accidents at all in $n$ months. The counts are Poisson, and
        the prior for their mean is gamma with shape $a$ and rate $b$.
        """,
        Formula(
            r"Find $-2\log m(y)$.",
            "2 a log(1 + n/b)",
            positive("a b") | whole("n"),
            mistakes={
                "-a log(1 + n/b)": "That is the log evidence. Multiply it by $-2$.",
                "2 a log(1 + n b)": "$b$ is a rate, not a scale.",
            },
        ),
        Formula(
            r"For large $n$ this is $c\log n$ plus a bounded term. Find $c$.",
            "2 a",
            positive("a b"),
            mistakes={"1": "That is what BIC assumes."},
        ),
        Written(
            "Which steps in the derivation of BIC fail?",
            "The slope at the maximum is not zero, so the peak has width 1/n and is "
            "not normal. Unless a = 1, the prior is also zero or infinite there.",
        ),
        hint="Write down the likelihood of $n$ zeros, and sketch it.",
    )
