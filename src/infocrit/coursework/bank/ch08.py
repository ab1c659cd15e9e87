"""Chapter 8: maximum likelihood."""

from collections.abc import Sequence

import numpy as np
from scipy import special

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

RATE_FOR_SCALE = "You have read a scale as a rate, or a rate as a scale."


@exercise(
    "8.1",
    "Plugging in",
    "easy",
    draw=lambda rng: {"y": rng.integers(2, 20, size=8)},
)
def plugging_in(y: Sequence[int] = (9, 4, 12, 7, 9, 15, 6, 10)) -> Problem:
    size, variance = len(y), np.var(y)
    require(variance > 0, "the values are all equal")
    average = -(np.log(2 * np.pi * variance) + 1) / 2
    return Problem(
        "The array `y` holds a sample from an unknown distribution.",
        Number(
            rf"Find $\hat G_n({y[0]})$.",
            np.mean(np.less_equal(y, y[0])),
            decimals=3,
            mistakes={
                np.mean(np.less(y, y[0])): "Values equal to the argument count too."
            },
        ),
        Number(
            "Find the plug-in estimate of the variance.",
            variance,
            decimals=2,
            mistakes={
                np.var(y, ddof=1): "Each observation has weight $1/n$, not $1/(n - 1)$."
            },
        ),
        Number(
            r"Fit a normal model, and find the plug-in estimate of $\eta(\hat\theta)$.",
            average,
            decimals=3,
            mistakes={
                size * average: r"That estimates $n\eta(\hat\theta)$.",
                average / np.log(2): "That is in bits. Use natural logarithms.",
            },
        ),
        hint="Treat the sample as a population in which every value is equally likely.",
        setup=data_code(y=y),
    )


@exercise("8.2", "Information depends on the parameter", "easy")
def poisson_information() -> Problem:
    return Problem(
        r"A count is Poisson with mean $\lambda$.",
        Formula(
            r"Find the Fisher information about $\lambda$ in one count.",
            "1/lambda",
            positive("lambda"),
            mistakes={
                "lambda": "That is the variance of the count, not of its score.",
                "-1/lambda": "The information is *minus* the expected curvature.",
            },
        ),
        Formula(
            r"Find the Fisher information about $\phi = \log\lambda$, in terms of "
            r"$\phi$.",
            "exp(phi)",
            real("phi"),
            mistakes={
                "exp(-phi)": "Substituting is not enough. The score is now a "
                r"derivative with respect to $\phi$."
            },
        ),
        Written(
            "As the mean grows, one of these falls and the other rises. Explain.",
            "A large count has a large absolute error but a small relative error.",
        ),
        hint="Write the log-probability in terms of the parameter, and differentiate.",
    )


@exercise(
    "8.3",
    "Two junctions",
    "medium",
    draw=lambda rng: {
        "x": rng.poisson(3, size=8),
        "y": rng.poisson(rng.choice([4, 6]), size=6),
    },
)
def junctions(
    x: Sequence[int] = (2, 4, 3, 1, 5, 2, 3, 2), y: Sequence[int] = (5, 3, 7, 4, 6, 5)
) -> Problem:
    require(min(sum(x), sum(y)) > 0, "an estimate is on the boundary")
    common = np.mean([*x, *y])
    statistic = 2 * sum(sum(s) * np.log(np.mean(s) / common) for s in (x, y))
    critical = special.chdtri(1, 0.05)
    require_clear_winner([statistic, critical], gap=0.2)
    return Problem(
        """
        The arrays `x` and `y` hold invented monthly counts of accidents at two road
        junctions. Take the counts to be independent and Poisson, and test one common
        mean against a mean for each junction.
        """,
        Number(
            "Find the likelihood-ratio statistic $W$.",
            statistic,
            decimals=2,
            mistakes={
                statistic / 2: "$W$ is twice the gain in log-likelihood.",
                -statistic: "Subtract the small model's value from the large one's.",
            },
        ),
        Choice(
            "Is the common mean rejected at the 5% level?",
            "yes" if statistic > critical else "no",
            ["yes", "no"],
        ),
        hint="A Poisson mean is estimated by the average of the counts that share it.",
        setup=data_code(x=x, y=y),
    )


@exercise(
    "8.4",
    "An error bar that never shrinks",
    "medium",
    draw=lambda rng: {"y": (0.1 + rng.exponential(5, size=10)).round(1)},
)
def planted_error(
    y: Sequence[float] = (3.1, 0.8, 7.4, 12.6, 2.2, 5.0, 1.3, 9.7, 4.1, 0.5),
) -> Problem:
    rate, size = 1 / np.mean(y), len(y)
    return Problem(
        r"""
        The waiting times `y` are modelled as exponential with rate $\lambda$, for which
        the Fisher information is $1/\lambda^2$. This code should give the estimate and
        its standard error, but the error stays large however many data are added.

        ```python
        rate = 1 / y.mean()
        information = 1 / rate**2
        standard_error = 1 / np.sqrt(information)
        ```
        """,
        Number(
            "Find the right standard error.",
            rate / np.sqrt(size),
            digits=3,
            mistakes={
                rate: "That is what the faulty code gives.",
                rate**2 / size: "That is the variance.",
                rate / np.sqrt(size - 1): "The information comes from all $n$ "
                "observations, not from $n - 1$.",
                1 / (rate * np.sqrt(size)): RATE_FOR_SCALE,
            },
        ),
        Number(
            "Find the maximum-likelihood estimate of the chance that a wait exceeds 8.",
            np.exp(-8 * rate),
            decimals=3,
            mistakes={
                -np.expm1(-8 * rate): "That is the chance of a shorter wait.",
                np.mean(np.greater(y, 8)): "That proportion does not use the model.",
            },
        ),
        hint="How many observations does that information describe? For the second "
        "part, use invariance.",
        setup=data_code(y=y),
    )


@exercise("8.5", "A geometric model for any counts", "medium")
def geometric_model() -> Problem:
    return Problem(
        r"""
        Counts have true mean $m$ and true variance $v$. We fit the geometric model with
        mean $\theta$, which gives the count $y = 0, 1, 2, \dots$ the probability
        $\theta^y/(1 + \theta)^{y + 1}$. Find $\theta_0$, and then the two measures of
        information there.
        """,
        Formula(
            "Find $I$.",
            "v/(m^2 (1 + m)^2)",
            positive("m v"),
            mistakes={
                "1/(m (1 + m))": "That uses the model's variance, not the truth's.",
                "v/(m (1 + m))": "A factor is squared when it leaves a variance.",
            },
        ),
        Formula(
            "Find $J$.",
            "1/(m (1 + m))",
            positive("m v"),
            mistakes={
                "-1/(m (1 + m))": "$J$ is *minus* the expected second derivative.",
                "v/(m^2 (1 + m)^2)": "We cannot assume that $I = J$ in a wrong model.",
            },
        ),
        Written(
            "When is $I = J$? Does that show that the model is correct?",
            "When $v = m(1 + m)$. No: other distributions have these two moments.",
        ),
        hint="Take the expectations under the truth. You need only its two moments.",
    )


@exercise(
    "8.6",
    "Two wrong models",
    "hard",
    draw=lambda rng: {"shape": rng.integers(16, 41) / 4, "scale": rng.integers(2, 10)},
)
def least_false_laplace(shape: float = 6, scale: int = 3) -> Problem:
    median = special.gammaincinv(shape, 0.5)
    spread = scale * shape * (1 - 2 * special.gammainc(shape + 1, median))
    laplace = -np.log(2 * spread) - 1
    normal = -np.log(2 * np.pi * np.e * shape * scale**2) / 2
    return Problem(
        rf"""
        The truth is a gamma distribution with shape {shape:g} and scale {scale}. One
        analyst fits a normal model. Another fits the Laplace model, whose density is
        $e^{{-|y - a|/b}}/(2b)$. Both have unlimited data.
        """,
        Number(
            "To what value does the estimate of $a$ converge?",
            scale * median,
            decimals=2,
            mistakes={
                shape * scale: "The mean minimises squared errors, not absolute ones.",
                median / scale: RATE_FOR_SCALE,
            },
        ),
        Number(
            r"Find $\eta(\theta_0)$ for the normal model minus that for the Laplace "
            "model, in nats.",
            normal - laplace,
            decimals=4,
            mistakes={
                laplace - normal: r"A larger $\eta$ goes with a smaller divergence. "
                "Check the order of the subtraction.",
                (normal - laplace) / np.log(2): "That is in bits.",
            },
        ),
        hint="Maximise over $a$ first, and then over $b$. A SciPy distribution's "
        "`expect` method computes expectations.",
    )


@exercise("8.7", "Faster than the bound allows", "hard")
def uniform_maximum() -> Problem:
    return Problem(
        r"""
        A sample of size $n$ is uniform on $(0, \theta)$, and $\hat\theta$ is its
        largest value.
        """,
        Formula(
            r"Find the bias $\mathrm{E}\hat\theta - \theta$.",
            "-theta/(n + 1)",
            positive("theta") | whole("n"),
            mistakes={
                "n theta/(n + 1)": "That is the expectation.",
                "theta/(n + 1)": r"The largest value cannot exceed $\theta$.",
            },
        ),
        Formula(
            r"A constant multiple of $\hat\theta$ is unbiased. Find the variance of "
            "that estimator.",
            "theta^2/(n (n + 2))",
            positive("theta") | whole("n"),
            mistakes={
                "n theta^2/((n + 1)^2 (n + 2))": r"That is for $\hat\theta$ itself."
            },
        ),
        Written(
            "This falls faster than $1/n$. Why does that not contradict the Cramér-Rao "
            "bound?",
            "The support moves with the parameter, so the model is not regular: we may "
            "not differentiate under the integral sign.",
        ),
        hint="The largest value is below $t$ exactly when all $n$ values are.",
    )
