"""Chapter 1: completing the square."""

from collections.abc import Sequence

import numpy as np

from infocrit.coursework import (
    Formula,
    Number,
    Problem,
    Written,
    data_code,
    exercise,
    positive,
    real,
    require,
    whole,
)

MISSING_N = "The distance from the mean is paid once for each observation."


@exercise("1.1", "The first identity", "easy")
def first_identity() -> Problem:
    symbols = positive("a") | real("b c")
    return Problem(
        r"""
        For $a > 0$,

        $$ax^2 - 2bx = a\left(x - \frac{b}{a}\right)^2 - \frac{b^2}{a}.$$
        """,
        Written(
            "Show this, starting from the right-hand side.",
            "Multiplying out gives $ax^2 - 2bx + b^2/a - b^2/a$, and the last two "
            "terms cancel.",
        ),
        Formula(
            "Use it to find the least value of $ax^2 + bx + c$.",
            "c - b^2/(4a)",
            symbols,
            mistakes={
                "c - b^2/a": "The identity has $-2b$ where this quadratic has $b$.",
                "c + b^2/(4a)": "What you add to make the square must be taken away.",
                "c": "You have left out the remainder of the square.",
                "c - b^2/(4a^2)": "The bracket is multiplied by $a$.",
                "-b/(2a)": "That is where the minimum lies, not its value.",
            },
        ),
        hint="For the second part, what must stand in the place of the identity's $b$?",
    )


@exercise(
    "1.2",
    "The second identity",
    "easy",
    draw=lambda rng: {
        "n": rng.integers(6, 30),
        "mean": rng.integers(42, 49),
        "scatter": rng.integers(40, 200),
    },
)
def second_identity(n: int = 12, mean: int = 47, scatter: int = 90) -> Problem:
    gap = 50 - mean
    return Problem(
        r"""
        For any numbers $y_1, \dots, y_n$ with mean $\bar y$, and any $\theta$,

        $$\begin{aligned}
        &\sum_{i=1}^n (y_i - \theta)^2 \\
        &\quad = \sum_{i=1}^n (y_i - \bar y)^2 + n(\bar y - \theta)^2.
        \end{aligned}$$
        """,
        Written(
            "Derive this identity.",
            r"Write $y_i - \theta = (y_i - \bar y) + (\bar y - \theta)$, square and "
            "sum. The cross term is a multiple of the sum of the deviations, which is "
            "zero. Or multiply out and apply exercise 1.1.",
        ),
        Number(
            f"A machine should cut rods 50 mm long. A sample of {n} rods has mean "
            f"{mean} mm, and their squared deviations from that mean add up to "
            f"{scatter}. Find the sum of their squared deviations from 50.",
            scatter + n * gap**2,
            mistakes={
                scatter: "That is the sum about the mean, and not about 50.",
                scatter + gap**2: MISSING_N,
                scatter + n * gap: "The distance from the mean is squared.",
                scatter - n * gap**2: "No point gives a smaller sum than the mean.",
            },
        ),
        hint=r"For a route other than the chapter's, multiply out the left-hand side "
        r"and apply exercise 1.1 with $x = \theta$.",
    )


@exercise(
    "1.3",
    "A square that is not complete",
    "easy",
    draw=lambda rng: {
        "a": rng.integers(2, 6),
        "centre": rng.integers(2, 8),
        "least": rng.integers(1, 60),
    },
)
def planted_error(a: int = 3, centre: int = 4, least: int = 7) -> Problem:
    constant = least + a * centre**2
    claimed = constant - centre**2
    return Problem(
        rf"""
        A student completes a square, and concludes that the least value is {claimed}.

        $$\begin{{aligned}}
        &{a}x^2 - {2 * a * centre}x + {constant} \\
        &\quad = {a}(x^2 - {2 * centre}x) + {constant} \\
        &\quad = {a}(x - {centre})^2 - {centre**2} + {constant} \\
        &\quad = {a}(x - {centre})^2 + {claimed}
        \end{{aligned}}$$
        """,
        Written(
            "Which step is false? Show it with a single value of $x$.",
            "The second. The term taken away belongs inside the bracket, so it must "
            "be multiplied by the coefficient. Any $x$ exposes it, such as 0.",
        ),
        Number(
            "Find the true least value.",
            least,
            mistakes={
                claimed: "That is the student's value.",
                centre: "That is where the minimum lies, not its value.",
                constant + a * centre**2: "What you add must be taken away again.",
            },
        ),
        hint="Do as `derive` does: evaluate every line at one convenient point.",
    )


@exercise(
    "1.4",
    "Three balances",
    "medium",
    draw=lambda rng: {
        "y": rng.normal(910, [2, 4, 8]).round(),
        "sd": rng.integers([1, 3, 6], [3, 6, 10]),
    },
)
def balances(
    y: Sequence[float] = (908, 914, 899), sd: Sequence[float] = (2, 4, 8)
) -> Problem:
    weights = 1 / np.square(sd)
    centre = np.average(y, weights=weights)
    least = np.dot(weights, (np.array(y) - centre) ** 2)
    require(least > 0.5, "the readings nearly agree")
    return Problem(
        r"""
        One sweet is weighed on three balances. The readings are `y`, in milligrams,
        and the standard deviations $\sigma_i$ of the balances' errors are `sd`.
        Measuring each miss in standard deviations gives the cost

        $$\sum_{i=1}^3 \left(\frac{y_i - \theta}{\sigma_i}\right)^2.$$
        """,
        Number(
            r"Which $\theta$ costs least?",
            centre,
            decimals=2,
            mistakes={
                np.mean(y): "The balances do not count equally.",
                np.average(y, weights=np.sqrt(weights)): (
                    "The standard deviation is inside the square."
                ),
                np.average(y, weights=1 / weights): (
                    "You have given most weight to the worst balance."
                ),
            },
        ),
        Number(
            "What is the least cost?",
            least,
            decimals=2,
            mistakes={least / weights.sum(): "The cost is a sum, not an average."},
        ),
        hint="Write the cost as a weighted sum of squares, and read off the weights.",
        setup=data_code(y=y, sd=sd),
    )


@exercise("1.5", "One more observation", "medium")
def running_update() -> Problem:
    return Problem(
        r"""
        A sensor has taken $n$ readings, but has stored only $n$, their mean $m$, and
        the sum $Q$ of their squared deviations from $m$. A new reading $z$ arrives.
        """,
        Formula(
            "Find the sum of squared deviations of all $n + 1$ readings from their "
            "new mean.",
            "Q + n (z - m)^2/(n + 1)",
            whole("n") | positive("Q") | real("m z"),
            mistakes={
                "Q + (z - m)^2": "That is the sum about the old mean.",
                "Q + (n (z - m)/(n + 1))^2": (
                    "The old readings are now measured from a new mean too."
                ),
                "n (z - m)^2/(n + 1)": "The old readings keep their own scatter.",
            },
        ),
        hint=r"Write the cost of a summary $\theta$ for the old readings and for the "
        "new one. You now have two parabolas to add.",
    )


@exercise("1.6", "A summary that is pulled towards zero", "medium")
def penalised_mean() -> Problem:
    symbols = whole("n") | positive("c") | real("ybar")
    sums = dict.fromkeys(["sum(y)", "sum(y_i)"], "n ybar")
    return Problem(
        r"""
        Suppose that we distrust large summaries, and add a charge for size to the cost:

        $$\sum_{i=1}^n (y_i - \theta)^2 + c\,\theta^2, \qquad c > 0.$$
        """,
        Formula(
            r"Which $\theta$ now costs least?",
            "n ybar/(n + c)",
            symbols,
            shorthands=sums,
            typing=r"Write `ybar` for the mean $\bar y$.",
            mistakes={
                "ybar/(1 + c)": MISSING_N,
                "ybar": r"The charge depends on $\theta$, so it moves the centre.",
            },
        ),
        Formula(
            "What is the least cost?",
            "Q + n c ybar^2/(n + c)",
            symbols | positive("Q"),
            shorthands=sums,
            typing=r"Write `Q` for $\sum_i (y_i - \bar y)^2$.",
            mistakes={
                "Q + c ybar^2": r"That is the cost at $\bar y$.",
                "Q + c ybar^2/(1 + c)": MISSING_N,
                "n c ybar^2/(n + c)": "The scatter of the data is part of the cost.",
            },
        ),
        Written(
            "Describe the charge as if it were extra data. What happens as $n$ grows?",
            "It acts as $c$ further observations, all zero. The real data outweigh "
            "them as $n$ grows, and the summary approaches the mean.",
        ),
        hint=r"The charge is $c(\theta - 0)^2$. Split the sum at the mean first.",
    )


@exercise(
    "1.7",
    "A straight line from a matrix",
    "hard",
    draw=lambda rng: {"y": rng.normal(3 + 2 * np.arange(1, 6), 1.5).round(1)},
)
def straight_line(y: Sequence[float] = (5.1, 6.4, 9.8, 10.3, 13.6)) -> Problem:
    t = np.arange(1, len(y) + 1)
    slope, intercept = np.polyfit(t, y, 1)
    least = np.sum((y - intercept - slope * t) ** 2)
    require(least > 0.5, "the points lie nearly on a line")
    require(min(y) > 0, "a height must be positive")
    return Problem(
        r"""
        Five seedlings have the heights `y` at the ages `t`, in days. The line
        $x_1 + x_2 t$ has the cost

        $$\sum_i (y_i - x_1 - x_2 t_i)^2.$$

        Write this as $x^\top A x - 2b^\top x + c$, and complete the square.
        """,
        Number(
            "Find the best slope $x_2$.",
            slope,
            decimals=2,
            mistakes={
                np.dot(t, y) / np.dot(t, t): "You have left out the cross term.",
                intercept: "That is the intercept.",
            },
        ),
        Number(
            "Find the least cost.",
            least,
            decimals=2,
            mistakes={least - np.dot(y, y): "The constant $c$ is part of the cost."},
        ),
        Written(
            r"What would change if the days were counted from their mean $\bar t$?",
            "The cross term would vanish, so the two unknowns could be chosen "
            "separately. The line and its cost would stay the same.",
        ),
        hint="Multiply out one square and sum. The coefficient of $x_1 x_2$ is "
        "$2A_{12}$.",
        setup=data_code(t=t.tolist(), y=y),
    )
