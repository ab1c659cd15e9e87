"""Chapter 7: Kullback-Leibler information."""

from collections.abc import Sequence

import numpy as np
from scipy import special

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
    probability,
    require,
    require_clear_winner,
)

REVERSED = "That is the divergence reversed. The truth supplies the weights."
BITS_FOR_NATS = "That is in bits. Nats use the natural logarithm."
RATE_FOR_SCALE = "You have read a scale as a rate, or a rate as a scale."


@exercise(
    "7.1",
    "Two tipsters",
    "easy",
    draw=lambda rng: {
        "truth": rng.multinomial(100, [0.5, 0.3, 0.2]),
        "bold": rng.multinomial(100, [0.65, 0.28, 0.07]),
    },
)
def tipsters(
    truth: Sequence[int] = (50, 30, 20), bold: Sequence[int] = (63, 33, 4)
) -> Problem:
    require(min(bold) > 0, "the divergence is infinite")
    g, f = np.divide(truth, 100), np.divide(bold, 100)
    losses = {"the first": ic.kl(g, f), "the second": ic.kl(g, np.full(3, 1 / 3))}
    require_clear_winner(list(losses.values()), gap=0.01)
    loss = losses["the first"]
    return Problem(
        f"""
        A team wins, draws and loses with chances {truth[0]}%, {truth[1]}% and
        {truth[2]}%. One tipster gives the chances as {bold[0]}%, {bold[1]}% and
        {bold[2]}%. A second knows nothing, and gives each result one chance in three.
        """,
        Number(
            "Find the divergence of the first tipster from the truth, in nats.",
            loss,
            decimals=4,
            mistakes={
                ic.kl(f, g): REVERSED,
                loss / np.log(2): BITS_FOR_NATS,
                loss + ic.entropy(g): "That is the cross-entropy.",
            },
        ),
        Choice(
            "Which tipster has the smaller divergence?",
            min(losses, key=losses.__getitem__),
            list(losses),
        ),
        hint="Each divergence is a sum of three terms, and some may be negative.",
    )


@exercise("7.2", "Counts and waits", "medium")
def counts_and_waits() -> Problem:
    return Problem(
        r"Find $\mathrm{KL}(g \,\|\, f)$, in nats, for each pair of distributions.",
        Formula(
            "The truth is Poisson with mean $a$, and the model Poisson with mean $b$.",
            "a log(a/b) + b - a",
            positive("a b"),
            mistakes={
                "b log(b/a) + a - b": REVERSED,
                "a log(a/b)": "The factors $e^{-a}$ and $e^{-b}$ do not cancel.",
            },
        ),
        Formula(
            "The truth is exponential with scale (mean) $a$, and the model exponential "
            "with scale $b$.",
            "log(b/a) + a/b - 1",
            positive("a b"),
            mistakes={
                "log(a/b) + b/a - 1": "Either the divergence is reversed, or you have "
                "read the scales as rates. Both slips give this.",
                "log(b) + a/b": "That is the cross-entropy.",
            },
        ),
        hint="In both cases the logarithm of the ratio is linear in $y$.",
    )


def _exponential_from_gamma(shape: float, scale: float, mean: float) -> float:
    log_y = np.log(mean) - np.euler_gamma
    model = special.gammaln(shape) + shape * np.log(scale) + mean / scale
    return float(model - (shape - 1) * log_y - np.log(mean) - 1)


def _gamma_from_exponential(shape: float, scale: float, mean: float) -> float:
    own = (shape - 1) * special.digamma(shape) - shape - special.gammaln(shape)
    return float(own + np.log(mean / scale) + shape * scale / mean)


@exercise(
    "7.3",
    "Two faults in two lines",
    "medium",
    draw=lambda rng: {
        "shape": rng.integers(2, 7),
        "scale": rng.integers(2, 6),
        "mean": rng.integers(8, 21),
    },
)
def planted_error(shape: int = 3, scale: int = 2, mean: int = 8) -> Problem:
    loss = _gamma_from_exponential(shape, scale, mean)
    return Problem(
        f"""
        The truth is a gamma distribution with shape {shape} and scale {scale}, and the
        model is exponential with mean {mean}. A report computes the divergence of the
        model from the truth like this.

        ```python
        from scipy import stats

        g, f = stats.gamma({shape}, scale=1 / {scale}), stats.expon(scale={mean})
        loss = f.expect(lambda y: f.logpdf(y) - g.logpdf(y))
        ```
        """,
        Written(
            "Find the two faults.",
            "The gamma's scale is treated as a rate, and the divergence is reversed.",
        ),
        Number(
            "Find the right value, in nats.",
            loss,
            decimals=3,
            mistakes={
                _exponential_from_gamma(shape, 1 / scale, mean): (
                    "That is what the faulty code gives."
                ),
                _exponential_from_gamma(shape, scale, mean): REVERSED,
                _gamma_from_exponential(shape, 1 / scale, mean): RATE_FOR_SCALE,
                loss / np.log(2): BITS_FOR_NATS,
            },
        ),
        hint="Print `g.mean()`. Then ask which distribution the average is taken over.",
    )


@exercise(
    "7.4",
    "The deviance of a die",
    "medium",
    draw=lambda rng: {"counts": rng.multinomial(60, rng.dirichlet(np.full(6, 12)))},
)
def deviance(counts: Sequence[int] = (7, 12, 6, 9, 8, 18)) -> Problem:
    require(min(counts) > 0, "a face never appears")
    size, fair = sum(counts), np.full(6, 1 / 6)
    shares = np.divide(counts, size)
    loss = ic.kl(shares, fair)
    return Problem(
        f"""
        The array `counts` holds how often each face appeared in {size} rolls of a die.
        If all six probabilities are free, their maximum-likelihood estimates are the
        observed proportions.
        """,
        Number(
            "Treat the observed proportions as the truth, and find the divergence of a "
            "fair die from them, in nats.",
            loss,
            decimals=4,
            mistakes={ic.kl(fair, shares): REVERSED, loss / np.log(2): BITS_FOR_NATS},
        ),
        Number(
            "Find the deviance of the fair die, from the two log-likelihoods.",
            2 * size * loss,
            decimals=2,
            mistakes={
                size * loss: "The deviance is twice the gap in log-likelihood.",
                -2 * size * loss: "Subtract from the larger log-likelihood.",
            },
        ),
        Written(
            "How are your two answers related? Show that this holds for any counts.",
            r"The second is $2n$ times the first. A count is $n \hat g_i$, so the gap "
            "in log-likelihood is "
            r"$n \sum_i \hat g_i \log(\hat g_i / f_i)$.",
        ),
        hint="Each roll adds the logarithm of its face's probability to the "
        "log-likelihood.",
        setup=data_code(counts=counts),
    )


@exercise(
    "7.5",
    "The best lognormal",
    "hard",
    draw=lambda rng: {"shape": rng.integers(6, 33) / 4, "scale": rng.integers(2, 10)},
)
def best_lognormal(shape: float = 4, scale: int = 4) -> Problem:
    centre, variance = special.digamma(shape), special.polygamma(1, shape)
    log_entropy = shape + special.gammaln(shape) - shape * centre
    loss = np.log(2 * np.pi * np.e * variance) / 2 - log_entropy
    return Problem(
        rf"""
        The truth is a gamma distribution with shape {shape:g} and scale {scale}. Among
        the lognormal models, in which $\log Y \sim \mathrm{{N}}(\mu, \sigma^2)$, find
        the one with the least divergence.
        """,
        Number(
            r"What is its $\mu$?",
            centre + np.log(scale),
            decimals=3,
            mistakes={
                centre - np.log(scale): RATE_FOR_SCALE,
                np.log(shape * scale): "The mean of a logarithm is not the logarithm "
                "of the mean.",
            },
        ),
        Number(
            "What is its divergence, in nats?",
            loss,
            decimals=4,
            mistakes={loss / np.log(2): BITS_FOR_NATS},
        ),
        hint=r"Write $\mathrm{E}\log f(Y)$ in terms of the mean and variance of "
        r"$\log Y$. `scipy.special` has `digamma` and `polygamma`.",
    )


@exercise("7.6", "Close up, a parabola", "hard")
def local_parabola() -> Problem:
    return Problem(
        r"""
        A coin has chance $p$ of heads, and a model gives it the chance $p + h$. For
        small $h$, the divergence of the model from the truth is $c h^2 + O(h^3)$.
        """,
        Formula(
            "Find $c$.",
            "1/(2 p (1 - p))",
            probability("p"),
            mistakes={
                "1/(p (1 - p))": "The quadratic term of a Taylor series has a half.",
                "1/(2 p)": "Tails contributes as well as heads.",
            },
        ),
        Written(
            "Compare this with the chi-squared measure, and with the reversed "
            "divergence. Why is there no term in $h$?",
            "To this order it is half of chi-squared, and equals the reversed "
            "divergence. By Gibbs' inequality $h = 0$ is a minimum, with zero slope.",
        ),
        hint=r"Expand $\log(1 + x)$ as far as $x^2$, for heads and for tails.",
    )
