"""Chapter 2: integrals by recognising a density."""

import math

from scipy import special

from infocrit.coursework import (
    Formula,
    Number,
    Problem,
    Written,
    exercise,
    positive,
    real,
    require,
    whole,
)

INTEGRAL = (
    r"Find the constant $\gamma$ that makes the integrand a density, and from it the "
    "value of the integral. Give the integral."
)
RECIPROCAL = (
    r"You gave the constant $\gamma$ that turns the integrand into a density, "
    r"but the integral is $1/\gamma$."
)
EXPONENTS = "Each exponent is one less than the parameter of the density."
RATE_FOR_SCALE = "You have exchanged the rate and the scale."
DROPPED_FACTOR = (
    "Completing the square leaves a factor outside the kernel. "
    "A proportionality can drop it, but the value of an integral cannot."
)
SUM_OF_X = {"sum(x)": "S", "sum(x_i)": "S", "xbar": "S/n"}
TYPE_THE_BETA = "Use `Gamma(...)` or the beta function `B(..., ...)`."
TYPE_THE_SUM = r"Write `S` for $\sum_i x_i$."


@exercise(
    "2.1",
    "A polynomial on the unit interval",
    "easy",
    draw=lambda rng: {"r": rng.integers(2, 10), "s": rng.integers(2, 10)},
)
def beta_integral(r: int = 3, s: int = 2) -> Problem:
    key = f"B({r + 1}, {s + 1})"
    return Problem(
        rf"""
        Recognise the kernel of a density in

        $$\int_0^1 x^{{{r}}} (1-x)^{{{s}}} \, dx.$$
        """,
        Number(
            INTEGRAL,
            key,
            digits=3,
            mistakes={f"1/{key}": RECIPROCAL, f"B({r}, {s})": EXPONENTS},
        ),
        hint="Which family lives on $(0, 1)$? Match its exponents with these.",
    )


@exercise(
    "2.2",
    "A power times an exponential",
    "easy",
    draw=lambda rng: {"power": rng.integers(2, 10), "rate": rng.integers(2, 10)},
)
def gamma_integral(power: int = 4, rate: int = 3) -> Problem:
    require(power != rate, "a wrong shape would give the right value")
    return Problem(
        rf"""
        Recognise the kernel of a density in

        $$\int_0^\infty \lambda^{{{power}}} e^{{-{rate}\lambda}} \, d\lambda.$$
        """,
        Number(
            INTEGRAL,
            f"{power}!/{rate}^{power + 1}",
            digits=3,
            mistakes={
                f"{rate}^{power + 1}/{power}!": RECIPROCAL,
                f"{power - 1}!/{rate}^{power}": EXPONENTS,
                f"{power + 1}!/{rate}^{power + 2}": EXPONENTS,
                f"{power}! * {rate}^{power + 1}": RATE_FOR_SCALE,
                f"{power + 1}!/{rate}^{power + 1}": (
                    r"For a whole number $m$, $\Gamma(m)$ is $(m-1)!$, not $m!$."
                ),
            },
        ),
        hint="This is a gamma kernel. Read off its shape and its rate.",
    )


@exercise("2.3", "The gamma kernel with a scale", "easy")
def gamma_with_scale() -> Problem:
    return Problem(
        r"""
        For $a > 0$ and $\theta > 0$, consider

        $$\int_0^\infty x^{a-1} e^{-x/\theta} \, dx.$$
        """,
        Formula(
            INTEGRAL,
            "Gamma(a) theta^a",
            positive("a theta"),
            typing="Write the gamma function as `Gamma(...)`.",
            mistakes={
                "1/(Gamma(a) theta^a)": RECIPROCAL,
                "Gamma(a)/theta^a": RATE_FOR_SCALE,
                "Gamma(a - 1) theta^(a - 1)": EXPONENTS,
            },
        ),
        hint=r"Here $\theta$ divides $x$, so it is a scale and not a rate.",
    )


@exercise("2.4", "The normal kernel", "easy")
def normal_kernel() -> Problem:
    return Problem(
        r"""
        For real $\mu$ and $\sigma > 0$, consider

        $$\int_{-\infty}^{\infty} \exp\left(-\frac{(x-\mu)^2}{2\sigma^2}\right) dx.$$
        """,
        Formula(
            INTEGRAL,
            "sqrt(2 pi sigma^2)",
            real("mu") | positive("sigma"),
            shorthands={"sigma2": "sigma^2"},
            mistakes={
                "1/sqrt(2 pi sigma^2)": RECIPROCAL,
                "sqrt(2 pi sigma)": "The variance belongs under the square root.",
                "sqrt(2 pi) sigma^2": "The variance belongs under the square root.",
                "sqrt(2 pi)/sigma": r"The precision is $1/\sigma^2$, not $\sigma^2$.",
            },
        ),
        hint="Write down the normal density, or find the precision of this kernel.",
    )


@exercise("2.5", "A normal kernel in disguise", "medium")
def normal_in_disguise() -> Problem:
    key = "sqrt(2 pi/n) exp(n xbar^2/2)"
    return Problem(
        r"""
        For $n > 0$ and real $\bar{x}$, consider

        $$\int_{-\infty}^{\infty}
        \exp\left(-\frac{1}{2}\left(n x^2 - 2n\bar{x}x\right)\right) dx.$$
        """,
        Formula(
            INTEGRAL,
            key,
            positive("n") | real("xbar"),
            mistakes={
                f"1/({key})": RECIPROCAL,
                "sqrt(2 pi/n)": DROPPED_FACTOR,
                "sqrt(2 pi/n) exp(-n xbar^2/2)": (
                    "Check the sign of the term left over by completing the square."
                ),
                "sqrt(2 pi n) exp(n xbar^2/2)": (
                    "The coefficient $n$ is a precision, not a variance."
                ),
            },
        ),
        hint="Complete the square in $x$, and keep the term that is left over.",
    )


@exercise("2.6", "Integrating out a normal mean", "medium")
def integrate_out_the_mean() -> Problem:
    key = "sqrt(2 pi sigma^2/n) exp(-Q/(2 sigma^2))"
    return Problem(
        r"""
        For data $x_1, \dots, x_n$ and $\sigma > 0$, consider

        $$\int_{-\infty}^{\infty}
        \exp\left(-\frac{1}{2\sigma^2}\sum_{i=1}^n (x_i-\mu)^2\right) d\mu.$$
        """,
        Formula(
            INTEGRAL,
            key,
            whole("n") | positive("sigma Q") | real("xbar"),
            shorthands={"sigma2": "sigma^2"},
            typing=r"Write `Q` for $\sum_i (x_i - \bar{x})^2$.",
            mistakes={
                f"1/({key})": RECIPROCAL,
                "sqrt(2 pi sigma^2/n)": DROPPED_FACTOR,
                "sqrt(2 pi sigma^2) exp(-Q/(2 sigma^2))": (
                    r"As a function of $\mu$, the kernel's variance depends on $n$."
                ),
            },
        ),
        hint=r"Split the sum of squares at $\bar{x}$, as in exercise 1.2.",
    )


@exercise("2.7", "Poisson counts and a gamma kernel", "medium")
def poisson_gamma() -> Problem:
    key = "Gamma(S + a)/(n + b)^(S + a)"
    return Problem(
        r"""
        For counts $x_1, \dots, x_n$ and $a, b > 0$, consider

        $$\int_0^\infty \lambda^{\sum_i x_i} e^{-n\lambda}
        \cdot \lambda^{a-1} e^{-b\lambda} \, d\lambda.$$
        """,
        Formula(
            INTEGRAL,
            key,
            whole("S", 0) | whole("n") | positive("a b"),
            shorthands=SUM_OF_X,
            typing=TYPE_THE_SUM,
            mistakes={
                f"1/({key})": RECIPROCAL,
                "Gamma(S + a) (n + b)^(S + a)": RATE_FOR_SCALE,
                "Gamma(S + a - 1)/(n + b)^(S + a - 1)": EXPONENTS,
            },
        ),
        hint=r"Collect the powers of $\lambda$, and then the exponentials.",
    )


@exercise("2.8", "Binary data and a beta kernel", "medium")
def bernoulli_beta() -> Problem:
    key = "B(S + a, n - S + b)"
    return Problem(
        r"""
        For $x_1, \dots, x_n$ in $\{0, 1\}$ and $a, b > 0$, consider

        $$\int_0^1 p^{\sum_i x_i + a - 1} (1-p)^{n - \sum_i x_i + b - 1} \, dp.$$
        """,
        Formula(
            INTEGRAL,
            key,
            whole("S", 0, 8) | whole("n", 8) | positive("a b"),
            shorthands=SUM_OF_X,
            typing=f"{TYPE_THE_SUM} {TYPE_THE_BETA}",
            mistakes={
                f"1/{key}": RECIPROCAL,
                "B(S + a - 1, n - S + b - 1)": EXPONENTS,
            },
        ),
        hint="The exponents are longer than in exercise 2.1; the kernel is the same.",
    )


@exercise("2.9", "The multivariate normal kernel", "hard")
def multivariate_normal() -> Problem:
    key = "(2 pi)^(p/2) sqrt(det(Sigma))"
    return Problem(
        r"""
        For a vector $\mathbf{b}$ and a symmetric, positive definite $p \times p$
        matrix $\Sigma$, consider

        $$\int_{\mathbb{R}^p} \exp\left(-\frac{1}{2}
        (\boldsymbol{\beta}-\mathbf{b})^\top \Sigma^{-1}
        (\boldsymbol{\beta}-\mathbf{b})\right) d\boldsymbol{\beta}.$$
        """,
        Formula(
            INTEGRAL,
            key,
            whole("p") | positive("det(Sigma)"),
            shorthands={
                "|Sigma|": "det(Sigma)",
                "det(2 pi Sigma)": "(2 pi)^p det(Sigma)",
                "det(2*pi*Sigma)": "(2 pi)^p det(Sigma)",
            },
            typing=r"Write `det(Sigma)` for the determinant of $\Sigma$.",
            mistakes={
                f"1/({key})": RECIPROCAL,
                "(2 pi)^(p/2) det(Sigma)": (
                    r"Try $p = 1$, where the determinant is the variance."
                ),
                "sqrt(2 pi det(Sigma))": r"Each dimension brings its own factor.",
                "(2 pi)^(p/2)/sqrt(det(Sigma))": (
                    r"The covariance matrix is $\Sigma$, not its inverse."
                ),
            },
        ),
        hint=r"Which matrix is the precision? How is its determinant related to "
        r"that of $\Sigma$?",
    )


@exercise("2.10", "The beta prime kernel", "hard")
def beta_prime() -> Problem:
    return Problem(
        r"""
        For $\alpha, \beta > 0$, consider

        $$\int_0^\infty x^{\alpha-1} (1+x)^{-(\alpha+\beta)} \, dx.$$
        """,
        Formula(
            INTEGRAL,
            "B(alpha, beta)",
            positive("alpha beta"),
            typing=TYPE_THE_BETA,
            mistakes={
                "1/B(alpha, beta)": RECIPROCAL,
                "B(alpha, alpha + beta)": (
                    "The exponent of $1 + x$ is not itself a parameter."
                ),
            },
        ),
        hint="Substitute $u = x/(1+x)$, and do not forget $dx/du$.",
    )


@exercise(
    "2.11",
    "The right kernel, the wrong answer",
    "medium",
    draw=lambda rng: {
        "shape": rng.integers(3, 7),
        "rate": rng.integers(2, 7),
        "limit": rng.choice([0.5, 1, 1.5, 2]),
    },
)
def planted_error(shape: int = 3, rate: int = 2, limit: float = 1) -> Problem:
    whole_area = math.gamma(shape) / rate**shape
    share = special.gammainc(shape, rate * limit)
    require(0.05 < share < 0.85, "the limits hold almost none of the area, or all")
    return Problem(
        rf"""
        A colleague sees a gamma kernel with shape {shape} and rate {rate}, and writes

        $$\int_0^{{{limit:g}}} x^{shape - 1} e^{{-{rate}x}} \, dx
        = \frac{{\Gamma({shape})}}{{{rate}^{shape}}}.$$
        """,
        Written(
            "What is wrong? Is this value too large or too small?",
            "The limits cover only part of the support. The integrand is positive, so "
            "the value is too large.",
        ),
        Number(
            "Find the right value.",
            whole_area * share,
            digits=3,
            mistakes={
                whole_area: "That is your colleague's value.",
                share: "That is the area under the density, not under the kernel.",
                whole_area * (1 - share): "That is the area beyond the upper limit.",
                whole_area * special.gammainc(shape, limit / rate): RATE_FOR_SCALE,
            },
        ),
        hint="Multiply and divide as usual. What is left is a probability, which "
        "`scipy.stats.gamma.cdf` can find. SciPy takes a scale, not a rate.",
    )


@exercise(
    "2.12",
    "Used lamps",
    "hard",
    draw=lambda rng: {"age": rng.integers(3, 16), "more": rng.integers(2, 7)},
)
def used_lamps(age: int = 10, more: int = 4) -> Problem:
    def survival(years: int) -> float:
        return (8 / (8 + years)) ** 2

    return Problem(
        r"""
        A lamp with failure rate $\lambda$ outlasts $t$ years with probability
        $e^{-\lambda t}$. Among new lamps, $\lambda$ has a gamma density $g$ with shape
        $a$ and rate $b$. Among those that still work after $t$ years, its density is
        proportional to $e^{-\lambda t} g(\lambda)$.
        """,
        Formula(
            "Find the mean failure rate of the lamps that still work after $t$ years.",
            "a/(b + t)",
            positive("a b t"),
            mistakes={
                "a/b": "That is the mean for new lamps.",
                "a (b + t)": RATE_FOR_SCALE,
                "a b^a/(b + t)^(a + 1)": "The survivors' density must integrate to 1.",
                "(a - 1)/(b + t)": EXPONENTS,
            },
        ),
        Number(
            f"Take $a = 2$ and $b = 8$. What is the chance that a lamp which has "
            f"worked for {age} years will work for {more} more?",
            survival(age + more) / survival(age),
            decimals=3,
            mistakes={
                survival(more): "That is the chance for a new lamp.",
                survival(age + more): "We already know that it has survived so far.",
                math.exp(-2 * more / (8 + age)): (
                    "Average the probability, not the rate."
                ),
            },
        ),
        Written(
            "No lamp improves with age. Why, then, is a used lamp the better buy?",
            "The lamps with high rates tend to fail first, so having survived is "
            "evidence of a low rate.",
        ),
        hint="Name the survivors' distribution before you integrate anything.",
    )


@exercise(
    "2.13",
    "A tilted bell",
    "hard",
    draw=lambda rng: {
        "first": rng.integers(2, 6),
        "second": rng.integers(3, 8),
        "pull": rng.integers(2, 4),
    },
)
def tilted_bell(first: int = 2, second: int = 3, pull: int = 2) -> Problem:
    determinant = first * second - 1
    volume = 2 * math.pi / math.sqrt(determinant)
    factor = math.exp(pull**2 * second / (2 * determinant))
    return Problem(
        rf"""
        Let $q(x, y) = {first}x^2 + 2xy + {second}y^2 - {2 * pull}x$, and consider

        $$\int_{{-\infty}}^{{\infty}} \int_{{-\infty}}^{{\infty}}
        e^{{-q(x, y)/2}} \, dx \, dy.$$
        """,
        Number(
            "Find the value of the integral.",
            volume * factor,
            digits=3,
            mistakes={
                volume: DROPPED_FACTOR,
                volume / factor: "Check the sign of the remainder.",
                volume * factor**2: "The remainder is halved too.",
                volume * factor * determinant: (
                    "The matrix in the exponent is a precision, not a covariance."
                ),
                volume * factor / math.sqrt(2 * math.pi): (
                    "Each dimension brings its own factor."
                ),
            },
        ),
        hint=r"Write $q$ in the matrix form of chapter 1, and keep the remainder.",
    )
