"""Chapter 3: the likelihood function."""

from collections.abc import Sequence

import numpy as np

from infocrit.coursework import (
    Formula,
    Model,
    Number,
    Problem,
    Written,
    between,
    data_code,
    exercise,
    positive,
    probability,
    real,
    require,
    whole,
)

Sample = Sequence[float]

LIKELIHOOD = "Write the likelihood, simplified as far as you can."
PROPOSE = "Propose a model, and write its likelihood."
TYPE_THE_SUM = r"Write `S` for $\sum_i y_i$."
TYPE_THE_MODEL = r"Write `theta` for the parameter and `S` for $\sum_i y_i$."
SUM_OF_Y = {"sum(y)": "S", "sum(y_i)": "S", "ybar": "S/n"}
SUM_FROM_MEAN = dict.fromkeys(["S", "sum(y)", "sum(y_i)"], "n ybar")
FACTORIALS = {"prod(y!)": "P", "prod(y_i!)": "P"}
OTHER_NAMES = dict.fromkeys(["p", "lambda", "lam"], "theta")
MODELS = ["binomial", "geometric", "Poisson", "exponential", "gamma", "normal"]
# Symbols are drawn independently, so these ranges keep S below n, or above it.
FEWER_THAN_N = whole("S", 0, 8) | whole("n", 9)
MORE_THAN_N = whole("n", 1, 8) | whole("S", 9)

LOGARITHM = "That is the log-likelihood. The question asks for the likelihood."
ONCE_EACH = "A factor that is free of $y_i$ still appears once for each observation."
FAILURES = "Count the failures: they are not as many as the trials."
FROM_ZERO = (
    "That belongs to the geometric distribution that starts at 0. "
    "Here each count includes the success."
)
RATE_FOR_SCALE = r"You have treated $\theta$ as the mean, but it is the rate."
UPSIDE_DOWN = "The ratio is upside down."
LOG_RATIO = "That is the logarithm of the ratio."
NOT_COUNTS = "That model is for continuous measurements, and these are counts."
NOT_TIMES = "That model is for counts, and a lifetime is continuous."


@exercise(
    "3.1",
    "Bernoulli trials",
    "easy",
    draw=lambda rng: {"y": rng.binomial(1, 0.35, size=rng.integers(10, 17))},
)
def bernoulli(y: Sample = (0, 1, 0, 0, 1, 0, 0, 0, 1, 0)) -> Problem:
    n, share = len(y), np.mean(y)
    require(0.15 < share < 0.85 and share != 0.5, "the ratio is near 0, or is 1")
    ratio = 0.5**n / (share**share * (1 - share) ** (1 - share)) ** n
    return Problem(
        r"""
        The observations $y_1, \dots, y_n$ are independent. Each is 1 with probability
        $p$, and 0 otherwise.
        """,
        Formula(
            LIKELIHOOD,
            "p^S (1 - p)^(n - S)",
            probability("p") | FEWER_THAN_N,
            up_to="factor",
            parameters="p",
            shorthands=SUM_OF_Y,
            typing=TYPE_THE_SUM,
            mistakes={
                "p^S (1 - p)^n": FAILURES,
                "p^S (1 - p)^(1 - S)": "The sum of the $1 - y_i$ holds $n$ ones.",
                "p^S": "The zeros are data too, and each contributes a factor.",
                "S log(p) + (n - S) log(1 - p)": LOGARITHM,
            },
        ),
        Number(
            "For the sample `y`, find the relative likelihood of $p = 1/2$.",
            ratio,
            digits=3,
            mistakes={
                1 / ratio: UPSIDE_DOWN,
                np.log(ratio): LOG_RATIO,
                0.5**n: "Divide by the likelihood at its maximum.",
            },
        ),
        hint="Find one formula, with $y$ in its exponents, that gives $p$ when $y = 1$ "
        "and $1 - p$ when $y = 0$.",
        setup=data_code(y=y),
    )


@exercise(
    "3.2",
    "Poisson counts",
    "easy",
    draw=lambda rng: {"y": rng.poisson(rng.uniform(2, 7), size=rng.integers(6, 12))},
)
def poisson(y: Sample = (2, 1, 3, 1)) -> Problem:
    n, mean = len(y), float(np.mean(y))
    require(mean > 1, "the counts are too small")
    rival = round(mean) + 1
    ratio = np.exp(n * (mean - rival)) * (rival / mean) ** (n * mean)
    return Problem(
        r"""
        The counts $y_1, \dots, y_n$ are independent and Poisson with mean $\lambda$:

        $$f(y \mid \lambda) = \frac{e^{-\lambda} \lambda^y}{y!}, \quad y = 0, 1, \dots$$
        """,
        Formula(
            LIKELIHOOD,
            "e^(-n lambda) lambda^S",
            positive("lambda P") | whole("n") | whole("S", 0),
            up_to="factor",
            parameters="lambda",
            shorthands=SUM_OF_Y | FACTORIALS | {"lam": "lambda"},
            typing=r"Write `S` for $\sum_i y_i$ and, if you keep it, `P` for "
            r"$\prod_i y_i!$.",
            mistakes={
                "e^(-lambda) lambda^S": ONCE_EACH,
                "e^(-n lambda) lambda^(n S)": "$S$ already adds up all $n$ counts.",
                "S log(lambda) - n lambda": LOGARITHM,
            },
        ),
        Number(
            r"Find $\hat\lambda$ for the sample `y`.",
            mean,
            decimals=2,
            mistakes={
                1 / mean: r"That estimates $1/\lambda$.",
                n * mean: "That is the total, not the rate for one observation.",
            },
        ),
        Number(
            rf"Find the relative likelihood of $\lambda = {rival}$.",
            ratio,
            digits=3,
            mistakes={1 / ratio: UPSIDE_DOWN, np.log(ratio): LOG_RATIO},
        ),
        hint="Multiply the $n$ probabilities, and gather the powers of each base.",
        setup=data_code(y=y),
    )


@exercise(
    "3.3",
    "Exponential waiting times",
    "easy",
    draw=lambda rng: {"y": (0.1 + rng.exponential(3, size=6)).round(1)},
)
def exponential(y: Sample = (0.5, 1.2, 2.3, 4.0)) -> Problem:
    return Problem(
        r"""
        The times $y_1, \dots, y_n$ are independent and exponential with rate $\theta$,
        so that $f(y \mid \theta) = \theta e^{-\theta y}$ for $y > 0$.
        """,
        Formula(
            LIKELIHOOD,
            "theta^n e^(-theta S)",
            positive("theta S") | whole("n"),
            up_to="factor",
            parameters="theta",
            shorthands=SUM_OF_Y,
            typing=TYPE_THE_SUM,
            mistakes={
                "theta e^(-theta S)": ONCE_EACH,
                "theta^(-n) e^(-S/theta)": RATE_FOR_SCALE,
                "n log(theta) - theta S": LOGARITHM,
            },
        ),
        Number(
            r"Find $\hat\theta$ for the sample `y`.",
            1 / np.mean(y),
            digits=3,
            mistakes={np.mean(y): RATE_FOR_SCALE, 1 / np.sum(y): ONCE_EACH},
        ),
        hint="A product of exponentials is the exponential of a sum.",
        setup=data_code(y=y),
    )


@exercise(
    "3.4",
    "A normal mean",
    "medium",
    draw=lambda rng: {
        "y": rng.normal(1, 2, size=6).round(1) + 0.0,
        "variance": rng.integers(2, 7),
    },
)
def normal_mean(y: Sample = (0.3, 1.9, -0.4, 1.2), variance: int = 2) -> Problem:
    drop = len(y) * np.mean(y) ** 2 / (2 * variance)
    require(0.1 < drop < 4, "the ratio is near 0 or 1")
    return Problem(
        r"""
        The observations $y_1, \dots, y_n$ are independent and
        $\mathrm{N}(\mu, \sigma_0^2)$, where the variance $\sigma_0^2$ is known.
        """,
        Formula(
            LIKELIHOOD,
            "exp(-n (mu - ybar)^2/(2 sigma_0^2))",
            real("mu ybar") | positive("sigma_0 Q") | whole("n"),
            up_to="factor",
            parameters="mu",
            shorthands=SUM_FROM_MEAN | {"sigma": "sigma_0"},
            typing=r"Write `ybar` for $\bar y$ and, if you keep it, `Q` for "
            r"$\sum_i (y_i - \bar y)^2$.",
            mistakes={
                "exp(-(mu - ybar)^2/(2 sigma_0^2))": (
                    "Splitting the sum of squares puts a factor $n$ on the mean's term."
                ),
                "exp(-n (mu - ybar)^2/sigma_0^2)": "The exponent has lost its half.",
                "-n (mu - ybar)^2/(2 sigma_0^2)": LOGARITHM,
            },
        ),
        Number(
            rf"For the sample `y` and $\sigma_0^2 = {variance}$, find the relative "
            r"likelihood of $\mu = 0$.",
            np.exp(-drop),
            digits=3,
            mistakes={
                np.exp(drop): UPSIDE_DOWN,
                -drop: LOG_RATIO,
                np.exp(-drop / variance): "You were given the variance, not its root.",
            },
        ),
        hint=r"Split $\sum_i (y_i - \mu)^2$ at the sample mean, as in exercise 1.2.",
        setup=data_code(y=y),
    )


@exercise(
    "3.5",
    "A normal mean and variance",
    "medium",
    draw=lambda rng: {"y": rng.normal(10, 2, size=6).round(1)},
)
def normal(y: Sample = (0.3, 1.9, -0.4, 1.2)) -> Problem:
    kernel = "exp(-(Q + n (ybar - mu)^2)/(2 sigma^2))"
    mean_only = "exp(-n (ybar - mu)^2/(2 sigma^2))"
    lost_power = r"The factor in front of the exponential holds $\sigma$, so it stays."
    return Problem(
        r"""
        The observations $y_1, \dots, y_n$ are independent and
        $\mathrm{N}(\mu, \sigma^2)$, and both parameters are unknown.
        """,
        Formula(
            "Write the likelihood, simplified until the data enter through only two "
            "summaries.",
            f"sigma^(-n) {kernel}",
            real("mu ybar") | positive("sigma Q") | whole("n"),
            up_to="factor",
            parameters="mu sigma",
            shorthands=SUM_FROM_MEAN | {"sigma2": "sigma^2"},
            typing=r"Write `ybar` for $\bar y$ and `Q` for $\sum_i (y_i - \bar y)^2$.",
            mistakes={
                kernel: lost_power,
                f"sigma^(-n) {mean_only}": (
                    r"The term in $Q$ holds $\sigma$, so it is no longer a constant."
                ),
                mean_only: r"You have simplified as if $\sigma^2$ were known.",
                f"{kernel}/sigma": ONCE_EACH,
                f"sigma^(-2 n) {kernel}": "The density has a square root in front.",
            },
        ),
        Number(
            r"Find $\hat\sigma^2$ for the sample `y`.",
            np.var(y),
            digits=4,
            mistakes={
                np.var(y, ddof=1): "Maximum likelihood divides by $n$, not $n - 1$.",
                np.std(y): r"That is $\hat\sigma$.",
            },
        ),
        hint="Go back over each factor that you dropped in exercise 3.4. "
        "Is it still free of the parameters?",
        setup=data_code(y=y),
    )


@exercise(
    "3.6",
    "One binomial count",
    "easy",
    draw=lambda rng: {"n": rng.integers(12, 30), "count": rng.integers(2, 11)},
)
def binomial(n: int = 10, count: int = 3) -> Problem:
    ratio = 2.0**count * 0.75 ** (n - count)
    return Problem(
        r"""
        We observe a single count $y$, the number of successes in $n$ independent trials
        that each succeed with probability $\theta$. The number $n$ is known.
        """,
        Formula(
            LIKELIHOOD,
            "theta^y (1 - theta)^(n - y)",
            probability("theta") | whole("y", 0, 8) | whole("n", 9),
            up_to="factor",
            parameters="theta",
            typing="A binomial coefficient is `C(n, y)`.",
            mistakes={
                "theta^y (1 - theta)^n": FAILURES,
                "(theta^y (1 - theta)^(n - y))^n": (
                    "There is one observation, so there is no product to take."
                ),
                "y log(theta) + (n - y) log(1 - theta)": LOGARITHM,
            },
        ),
        Number(
            f"With $n = {n}$ and $y = {count}$, find $L(0.4)/L(0.2)$.",
            ratio,
            digits=3,
            mistakes={1 / ratio: UPSIDE_DOWN, np.log(ratio): LOG_RATIO},
        ),
        Written(
            "Would you learn more about the parameter from the order of the successes?",
            "Not under this model: the likelihood is proportional to that of 3.1.",
        ),
        hint="The likelihood of one observation is just its probability.",
    )


@exercise(
    "3.7",
    "A uniform distribution with an unknown end",
    "hard",
    draw=lambda rng: {"y": rng.uniform(0.1, rng.integers(5, 20), size=6).round(1)},
)
def uniform(y: Sample = (0.5, 1.2, 4.0, 2.3, 0.9)) -> Problem:
    return Problem(
        r"""
        The observations $y_1, \dots, y_n$ are independent and uniform on
        $[0, \theta]$.
        """,
        Formula(
            r"Write the likelihood, in a form that holds for every $\theta > 0$.",
            "theta^(-n) I(theta >= max(y))",
            positive("theta")
            | between("min(y)", 0, 1)
            | between("max(y)", 1, 5)
            | whole("n"),
            up_to="factor",
            parameters="theta",
            shorthands={"m": "max(y)", "max(y_i)": "max(y)", "min(y_i)": "min(y)"},
            typing="Write an indicator as `I(a >= b)`.",
            mistakes={
                "theta^(-n)": (
                    "The indicator is missing. As written, the likelihood is largest "
                    r"near $\theta = 0$. Could such a $\theta$ have produced the data?"
                ),
                "theta^(-n) I(theta >= min(y))": (
                    "Every observation must lie in the support, not just one of them."
                ),
                "theta^(-n) I(theta <= max(y))": "The inequality points the wrong way.",
                "I(theta >= max(y))/theta": ONCE_EACH,
            },
        ),
        Number(
            r"Find $\hat\theta$ for the sample `y`.",
            max(y),
            decimals=1,
            mistakes={
                2 * np.mean(y): "That matches the mean, but is not the maximum of $L$.",
                min(y): "The other observations would then be impossible.",
            },
        ),
        hint=r"What is the density of an observation that is larger than $\theta$? "
        "Sketch the likelihood before you differentiate anything.",
        setup=data_code(y=y),
    )


@exercise(
    "3.8",
    "Geometric counts",
    "easy",
    draw=lambda rng: {"y": rng.geometric(0.3, size=rng.integers(6, 10))},
)
def geometric(y: Sample = (2, 1, 3, 1)) -> Problem:
    mean = np.mean(y)
    return Problem(
        r"""
        The counts $y_1, \dots, y_n$ are independent and geometric:

        $$f(y \mid \theta) = \theta (1 - \theta)^{y - 1}, \quad y = 1, 2, \dots$$
        """,
        Formula(
            LIKELIHOOD,
            "theta^n (1 - theta)^(S - n)",
            probability("theta") | MORE_THAN_N,
            up_to="factor",
            parameters="theta",
            shorthands=SUM_OF_Y,
            typing=TYPE_THE_SUM,
            mistakes={
                "theta^n (1 - theta)^S": FROM_ZERO,
                "theta^n (1 - theta)^(S - 1)": "Each of the $n$ exponents loses 1.",
                "theta (1 - theta)^(S - n)": ONCE_EACH,
                "n log(theta) + (S - n) log(1 - theta)": LOGARITHM,
            },
        ),
        Number(
            r"Find $\hat\theta$ for the sample `y`.",
            1 / mean,
            decimals=3,
            mistakes={
                1 / (1 + mean): FROM_ZERO,
                mean: "That is the mean count. A probability cannot exceed 1.",
            },
        ),
        hint="Add up the exponents of each base separately.",
        setup=data_code(y=y),
    )


@exercise(
    "3.9",
    "Tossing until the first head",
    "medium",
    draw=lambda rng: {"y": rng.geometric(0.4, size=rng.integers(7, 12))},
)
def first_head(y: Sample = (1, 4, 2, 1, 6, 3, 1, 2)) -> Problem:
    return Problem(
        r"""
        A coin is tossed until it first shows heads, and the number of tosses is
        recorded. The experiment is done $n$ times, independently, and gives
        $y_1, \dots, y_n$.
        """,
        Model(
            PROPOSE,
            {"geometric": "theta^n (1 - theta)^(S - n)"},
            MODELS,
            probability("theta") | MORE_THAN_N,
            parameters="theta",
            shorthands=SUM_OF_Y | OTHER_NAMES,
            typing=r"Write `theta` for the chance of heads and `S` for $\sum_i y_i$.",
            mistakes={
                "binomial": "That needs a number of tosses that was fixed in advance.",
                "Poisson": "That allows a count of 0, which cannot happen here.",
                "exponential": NOT_COUNTS,
                "geometric: theta^n (1 - theta)^S": FROM_ZERO,
                "geometric: theta^(S - n) (1 - theta)^n": (
                    "You have exchanged heads and tails."
                ),
            },
        ),
        Number(
            "Estimate the chance of heads from the sample `y`.",
            1 / np.mean(y),
            decimals=3,
            mistakes={
                1 / (1 + np.mean(y)): FROM_ZERO,
                np.mean(1 / np.array(y)): "Pool the tosses before taking a proportion.",
            },
        ),
        hint="Write out the tosses that would give $y = 4$. How probable are they?",
        setup=data_code(y=y),
    )


@exercise(
    "3.10",
    "Visits to a website",
    "medium",
    draw=lambda rng: {"y": rng.poisson(rng.uniform(1.5, 4), size=12)},
)
def visits(y: Sample = (3, 0, 2, 4, 1, 2, 5, 2, 0, 3, 1, 4)) -> Problem:
    return Problem(
        r"""
        The visits to a website are counted in each of $n$ minutes, which gives
        $y_1, \dots, y_n$.
        """,
        Model(
            PROPOSE,
            {"Poisson": "e^(-n theta) theta^S"},
            MODELS,
            positive("theta P") | whole("n") | whole("S", 0),
            parameters="theta",
            shorthands=SUM_OF_Y | OTHER_NAMES | FACTORIALS,
            typing=rf"{TYPE_THE_MODEL} `P` may stand for a product of data alone.",
            mistakes={
                "binomial": "That needs a known number of trials in each minute.",
                "geometric": "That counts the trials up to a first success.",
                "exponential": "That might suit the gaps between visits, not counts.",
                "normal": NOT_COUNTS,
                "Poisson: e^(-theta) theta^S": ONCE_EACH,
            },
        ),
        Number(
            "Fit your model to `y`. What probability does it give to a minute with no "
            "visits?",
            np.exp(-np.mean(y)),
            digits=3,
            mistakes={
                np.mean(np.equal(y, 0)): "That is the observed share, not the model's.",
                np.mean(y): "That is the estimated rate. Put it into the model.",
            },
        ),
        Written(
            "What does your model assume, and how might a real website break it?",
            "Independent visits at a constant rate. Daily cycles and bursts break "
            "this, and make the variance exceed the mean.",
        ),
        hint="Very many people could visit in any minute, and each is unlikely to.",
        setup=data_code(y=y),
    )


@exercise(
    "3.11",
    "Defective parts",
    "medium",
    draw=lambda rng: {"n": 10 * rng.integers(6, 16), "count": rng.integers(4, 12)},
)
def defects(n: int = 80, count: int = 7) -> Problem:
    share = count / n
    ratio = (0.05 / share) ** count * (0.95 / (1 - share)) ** (n - count)
    require(share > 0.06, "the data agree with the target")
    return Problem(
        """
        A firm wants to know what proportion of the parts from its production line are
        defective. It takes $n$ parts, and finds that $y$ of them are.
        """,
        Model(
            PROPOSE,
            dict.fromkeys(["binomial", "Bernoulli"], "theta^y (1 - theta)^(n - y)"),
            ["Bernoulli", *MODELS],
            probability("theta") | whole("y", 0, 8) | whole("n", 9),
            parameters="theta",
            shorthands=OTHER_NAMES | {"S": "y"},
            typing="Write `theta` for the proportion.",
            mistakes={
                "Poisson": "That is only an approximation, for rare defects. "
                "This count cannot exceed $n$.",
                "geometric": "The firm does not stop at the first defective part.",
                "normal": NOT_COUNTS,
                "binomial: theta^y (1 - theta)^n": FAILURES,
                "binomial: theta^(n - y) (1 - theta)^y": (
                    "You have exchanged the sound parts and the defective ones."
                ),
            },
        ),
        Number(
            f"The firm aims at 5%. With $n = {n}$ and $y = {count}$, find the relative "
            "likelihood of that value.",
            ratio,
            digits=3,
            mistakes={1 / ratio: UPSIDE_DOWN, np.log(ratio): LOG_RATIO},
        ),
        hint="What was fixed before the inspection began, and what was left to chance?",
    )


@exercise(
    "3.12",
    "Lifetimes of components",
    "medium",
    draw=lambda rng: {"y": 10 * rng.geometric(1 / 80, size=8)},
)
def lifetimes(y: Sample = (310, 1240, 95, 760, 2180, 530, 145, 1020)) -> Problem:
    survival = np.exp(-1000 / np.mean(y))
    return Problem(
        r"""
        Each of $n$ identical electronic components is run until it burns out. Their
        lifetimes, in hours, are $y_1, \dots, y_n$. More than one model is reasonable,
        and the simplest will do.
        """,
        Model(
            PROPOSE,
            {
                "exponential": "theta^n e^(-theta S)",
                "gamma": "(theta^a/Gamma(a))^n P^(a - 1) e^(-theta S)",
                "Weibull": "a^n theta^(n a) P^(a - 1) e^(-theta^a T)",
            },
            [*MODELS, "Weibull"],
            positive("theta a S P T") | whole("n"),
            parameters="theta a",
            shorthands=SUM_OF_Y | OTHER_NAMES | {"alpha": "a", "beta": "theta"},
            typing=r"Write `theta` for a rate (the reciprocal of a scale) and `S` for "
            r"$\sum_i y_i$. If you need them, `a` is an unknown shape, `P` is "
            r"$\prod_i y_i$ and `T` is $\sum_i y_i^a$.",
            mistakes={
                "Poisson": NOT_TIMES,
                "geometric": NOT_TIMES,
                "normal": "Lifetimes are positive, and usually skewed to the right.",
                "exponential: theta e^(-theta S)": ONCE_EACH,
                "exponential: theta^(-n) e^(-S/theta)": RATE_FOR_SCALE,
                "gamma: theta^(n a) e^(-theta S)": (
                    "The shape is unknown here, so the factors that hold it must stay."
                ),
            },
        ),
        Number(
            "Fit the suitable model with one parameter to `y`. What probability does "
            "it give to a lifetime of over 1000 hours?",
            survival,
            decimals=3,
            mistakes={
                1 - survival: "That is the probability of failing sooner.",
                np.mean(np.greater(y, 1000)): "That is the observed share.",
            },
        ),
        hint="Which values can a lifetime take? Suppose that the components fail by "
        "accident, and not by wear.",
        setup=data_code(y=y),
    )


@exercise(
    "3.13",
    "Three genotypes",
    "medium",
    draw=lambda rng: {"counts": rng.multinomial(120, [0.42, 0.46, 0.12])},
)
def genotypes(counts: Sequence[int] = (53, 52, 15)) -> Problem:
    a, b, c = counts
    return Problem(
        r"""
        A gene has two forms, and a proportion $\theta$ of its copies are of the first.
        Under random mating, a plant carries two, one or no copies of that form with
        probabilities $\theta^2$, $2\theta(1 - \theta)$ and $(1 - \theta)^2$. Among
        independent plants we find $a$, $b$ and $c$ of these three kinds.
        """,
        Formula(
            "Write the log-likelihood.",
            "(2 a + b) log(theta) + (b + 2 c) log(1 - theta)",
            probability("theta") | whole("a b c"),
            up_to="constant",
            parameters="theta",
            mistakes={
                "theta^(2 a + b) (1 - theta)^(b + 2 c)": "Now take the logarithm.",
                "(a + b) log(theta) + (b + c) log(1 - theta)": (
                    "The logarithm of a square is twice the logarithm."
                ),
            },
        ),
        Number(
            rf"Find $\hat\theta$ when $a = {a}$, $b = {b}$ and $c = {c}$.",
            (2 * a + b) / (2 * (a + b + c)),
            decimals=3,
            mistakes={
                np.sqrt(a / (a + b + c)): "That fits the first kind of plant alone.",
                (a + b) / (a + b + c): "That is the share of plants with a copy.",
            },
        ),
        hint="Each plant contributes the probability of its own kind as a factor.",
    )


@exercise(
    "3.14",
    "An estimate that never moves",
    "medium",
    draw=lambda rng: {"y": rng.gamma(2, 400, size=7).round().astype(int) + 50},
)
def underflow(y: Sample = (420, 1310, 760, 255, 980, 1675, 590)) -> Problem:
    return Problem(
        """
        A colleague models the lifetimes `y` as gamma with shape 2 and an unknown
        scale, and searches a grid for the estimate. The code works on this pilot
        sample. On the full study, which has hundreds of lifetimes, it returns 50,
        and it goes on returning 50 when any of them is changed.

        ```python
        from scipy import stats

        grid = np.arange(50, 1500)
        L = [stats.gamma.pdf(y, 2, scale=s).prod() for s in grid]
        estimate = grid[np.argmax(L)]
        ```
        """,
        Written(
            "What has gone wrong, and how would you mend it?",
            "The product underflows to 0 at every grid point, and argmax returns the "
            "first of the ties. Add log-densities instead.",
        ),
        Number(
            "Imitate the full study with `np.tile(y, 40)`, which repeats the pilot "
            "sample 40 times. Find its maximised log-likelihood, keeping every "
            "constant.",
            40 * (np.log(y).sum() - 2 * len(y) * (np.log(np.mean(y) / 2) + 1)),
            decimals=1,
            mistakes={
                np.log(y).sum() - 2 * len(y) * (np.log(np.mean(y) / 2) + 1): (
                    "That is the value for the pilot sample alone."
                ),
                -80 * len(y) * (np.log(np.mean(y) / 2) + 1): (
                    "A value of the log-likelihood needs every constant."
                ),
            },
        ),
        hint="Print the largest entry of `L` for the long sample.",
        setup=data_code(y=y),
    )


@exercise(
    "3.15",
    "A peak with a corner",
    "hard",
    draw=lambda rng: {
        "y": np.append(rng.normal(10, 1, size=6), rng.uniform(15, 25)).round(1)
    },
)
def double_exponential(y: Sample = (9.1, 10.4, 9.8, 11.2, 10.1, 8.7, 19.6)) -> Problem:
    deviations = np.abs(np.array(y) - np.median(y))
    from_mean = np.abs(np.array(y) - np.mean(y))
    return Problem(
        r"""
        The readings `y` include one wild value. Model them as independent, with the
        double exponential density

        $$f(y \mid \mu, b) = \frac{1}{2b} e^{-|y - \mu|/b},$$

        where $\mu$ is any real number and $b > 0$.
        """,
        Number(
            r"Find $\hat\mu$.",
            np.median(y),
            decimals=2,
            mistakes={np.mean(y): "That minimises squared distances, not distances."},
        ),
        Number(
            r"Find $\hat b$.",
            deviations.mean(),
            decimals=2,
            mistakes={
                from_mean.mean(): r"Measure the distances from $\hat\mu$.",
                np.std(y): r"That is the normal model's $\hat\sigma$.",
            },
        ),
        Written(
            r"What happens to $\hat\mu$ if the wild value is made ten times as large?",
            "Nothing. The slope counts the readings on each side, whatever their size.",
        ),
        hint=r"Nudge $\mu$ to the right. Which distances grow, and which shrink?",
        setup=data_code(y=y),
    )
