"""Chapter 4: quadratic approximations."""

from collections.abc import Sequence

import numpy as np
from scipy import stats

from infocrit.coursework import (
    Formula,
    Number,
    Problem,
    Written,
    data_code,
    exercise,
    positive,
    probability,
    real,
    require,
    whole,
)

Sample = Sequence[float]

Z = 1.96
TYPE_THE_SUM = r"Write `S` for $\sum_i y_i$."
SUM_OF_Y = {"sum(y)": "S", "sum(y_i)": "S", "ybar": "S/n"}
NOT_LOGARITHM = "That is the likelihood. It is its logarithm that we expand."
LOST_SIGN = "The information is minus the second derivative."
RECIPROCAL = "That is the variance, which is the reciprocal of the information."
INFORMATION_FOR_VARIANCE = "The variance is the reciprocal of the information."
NO_ROOT = "The standard error is the square root of the variance."
ONE_OBSERVATION = "That is the information of one observation, and there are $n$."
AT_THE_ESTIMATE = "Evaluate the second derivative at the estimate."
CHAIN_RULE = "The derivative of $1 - p$ is $-1$."
STANDARD_ERROR = "That is the standard error, which is the square root of the variance."


@exercise(
    "4.1",
    "Taylor's expansion at a peak",
    "easy",
    draw=lambda rng: {"a": rng.integers(3, 13), "step": rng.integers(1, 6)},
)
def taylor(a: int = 4, step: int = 1) -> Problem:
    peak = a**2 / 4
    value, exact = peak - step**2 / a**2, a * np.sqrt(peak + step) - peak - step
    require(step <= peak / 2, "the point is too far from the peak")
    require(exact - value > 2e-4, "the function itself would round to the key")
    return Problem(
        r"""
        Let $f$ be a smooth function of $\theta$, and let $\theta_0$ be a point inside
        its domain.
        """,
        Formula(
            r"Write the second-order Taylor polynomial of $f$ about $\theta_0$.",
            "f_0 + f_1 (theta - theta_0) + f_2 (theta - theta_0)^2/2",
            real("theta theta_0 f_0 f_1 f_2"),
            typing=r"Write `f_0`, `f_1` and `f_2` for $f(\theta_0)$, $f'(\theta_0)$ "
            r"and $f''(\theta_0)$.",
            mistakes={
                "f_0 + f_1 (theta - theta_0) + f_2 (theta - theta_0)^2": (
                    "Differentiate your polynomial twice: it does not match $f''$."
                ),
                "f_0 + f_1 theta + f_2 theta^2/2": "That is an expansion about 0.",
                "f_0 + f_2 (theta - theta_0)^2/2": (
                    r"The linear term stays, unless $\theta_0$ is a flat point."
                ),
            },
        ),
        Written(
            r"Why does the linear term vanish when $\theta_0$ is a maximum? Would it "
            "still vanish at an end of the domain?",
            "If the slope were not zero, a small step uphill would increase f. At an "
            "end that step may leave the domain, so the slope need not be zero.",
        ),
        Number(
            rf"Expand $f(\theta) = {a}\sqrt\theta - \theta$ to second order about its "
            rf"maximum, and evaluate the polynomial at $\theta = {peak + step:g}$.",
            value,
            decimals=4,
            mistakes={
                exact: "That is the exact value.",
                peak - 2 * step**2 / a**2: "The quadratic term has a factor of a half.",
                peak + step**2 / a**2: "The polynomial must fall away from a maximum.",
            },
        ),
        hint="The polynomial must have the same height, slope and second derivative "
        r"as $f$ at $\theta_0$.",
    )


@exercise(
    "4.2",
    "The normal approximation for a proportion",
    "medium",
    draw=lambda rng: {"n": rng.integers(25, 60), "successes": rng.integers(6, 20)},
)
def bernoulli(n: int = 10, successes: int = 3) -> Problem:
    share = successes / n
    variance = share * (1 - share) / n
    # Symbols are drawn independently, so these ranges keep S between 0 and n.
    counts = whole("S", 1, 8) | whole("n", 9)
    symbols = probability("p") | counts
    fitted = probability("p_hat p") | whole("n")
    summaries = {"S": "n p_hat", "ybar": "p_hat"}
    return Problem(
        r"""
        The observations $y_1, \dots, y_n$ are independent Bernoulli trials with success
        probability $p$. There is at least one success and at least one failure.
        """,
        Formula(
            r"Write $\ell(p)$.",
            "S log(p) + (n - S) log(1 - p)",
            symbols,
            up_to="constant",
            parameters="p",
            shorthands=SUM_OF_Y,
            typing=TYPE_THE_SUM,
            mistakes={"p^S (1 - p)^(n - S)": NOT_LOGARITHM},
        ),
        Formula(
            r"Find $\ell'(p)$.",
            "S/p - (n - S)/(1 - p)",
            symbols,
            shorthands=SUM_OF_Y,
            mistakes={"S/p + (n - S)/(1 - p)": CHAIN_RULE},
        ),
        Formula(
            r"Find $\ell''(p)$.",
            "-S/p^2 - (n - S)/(1 - p)^2",
            symbols,
            shorthands=SUM_OF_Y,
            mistakes={
                "S/p - (n - S)/(1 - p)": "That is the score. Differentiate again.",
                "-S/p^2 + (n - S)/(1 - p)^2": CHAIN_RULE,
                "S/p^2 + (n - S)/(1 - p)^2": r"That is $-\ell''(p)$.",
            },
        ),
        Formula(
            r"Find the maximum-likelihood estimate $\hat p$.",
            "S/n",
            counts,
            shorthands=SUM_OF_Y,
            mistakes={"S/(n - S)": "That estimates the odds, $p/(1 - p)$."},
        ),
        Formula(
            r"Find the observed information $j$, in terms of $n$ and $\hat p$.",
            "n/(p_hat (1 - p_hat))",
            fitted,
            shorthands=summaries,
            typing=r"Write `p_hat` for $\hat p$.",
            mistakes={
                "-n/(p_hat (1 - p_hat))": LOST_SIGN,
                "p_hat (1 - p_hat)/n": RECIPROCAL,
                "1/(p_hat (1 - p_hat))": ONE_OBSERVATION,
                "n/(p (1 - p))": AT_THE_ESTIMATE,
            },
        ),
        Formula(
            "Write down the normal approximation for $p$. Give its variance.",
            "p_hat (1 - p_hat)/n",
            fitted,
            shorthands=summaries,
            typing=r"Write `p_hat` for $\hat p$.",
            mistakes={
                "n/(p_hat (1 - p_hat))": INFORMATION_FOR_VARIANCE,
                "sqrt(p_hat (1 - p_hat)/n)": STANDARD_ERROR,
                "p (1 - p)/n": AT_THE_ESTIMATE,
            },
        ),
        Number(
            f"Find the standard error for {successes} successes in {n} trials.",
            np.sqrt(variance),
            digits=3,
            mistakes={
                variance: NO_ROOT,
                variance**-0.5: INFORMATION_FOR_VARIANCE,
            },
        ),
        Written(
            "What goes wrong if there are no successes?",
            "The maximum is on the boundary, where the slope is not zero. The formula "
            "gives an interval of zero width.",
        ),
        hint=r"Start from exercise 3.1. The information is simplest if you write $S$ "
        r"in terms of $\hat p$.",
    )


@exercise(
    "4.3",
    "The normal approximation for a rate",
    "medium",
    draw=lambda rng: {
        "y": (0.1 + rng.exponential(3, size=rng.integers(6, 13))).round(1)
    },
)
def exponential(y: Sample = (0.5, 1.2, 2.3, 4.0)) -> Problem:
    rate = 1 / np.mean(y)
    error = rate / np.sqrt(len(y))
    symbols = positive("theta S") | whole("n")
    fitted = positive("theta_hat theta") | whole("n")
    summaries = {"S": "n/theta_hat", "ybar": "1/theta_hat"}
    return Problem(
        r"""
        The times $y_1, \dots, y_n$ are independent and exponential with rate $\theta$.
        Follow the four steps of the chapter's Poisson example.
        """,
        Formula(
            r"Write $\ell(\theta)$ and differentiate it twice. Give $\ell''(\theta)$.",
            "-n/theta^2",
            symbols,
            shorthands=SUM_OF_Y,
            typing=TYPE_THE_SUM,
            mistakes={
                "n/theta - S": "That is the score. Differentiate again.",
                "n/theta^2": "A reciprocal has a negative derivative.",
            },
        ),
        Formula(
            r"Find the maximum-likelihood estimate $\hat\theta$.",
            "n/S",
            positive("S") | whole("n"),
            shorthands=SUM_OF_Y,
            mistakes={"S/n": "You have estimated the mean, and not the rate."},
        ),
        Formula(
            r"Find the observed information $j$, in terms of $n$ and $\hat\theta$.",
            "n/theta_hat^2",
            fitted,
            shorthands=summaries,
            typing=r"Write `theta_hat` for $\hat\theta$.",
            mistakes={
                "-n/theta_hat^2": LOST_SIGN,
                "theta_hat^2/n": RECIPROCAL,
                "1/theta_hat^2": ONE_OBSERVATION,
                "n/theta^2": AT_THE_ESTIMATE,
            },
        ),
        Formula(
            r"Write down the normal approximation for $\theta$. Give its variance.",
            "theta_hat^2/n",
            fitted,
            shorthands=summaries,
            typing=r"Write `theta_hat` for $\hat\theta$.",
            mistakes={
                "n/theta_hat^2": INFORMATION_FOR_VARIANCE,
                "theta_hat/sqrt(n)": STANDARD_ERROR,
                "theta^2/n": AT_THE_ESTIMATE,
            },
        ),
        Number(
            "For the sample `y`, find the upper end of the 95% Wald interval. "
            "Use $z = 1.96$.",
            rate + Z * error,
            decimals=3,
            mistakes={
                rate + Z / error: INFORMATION_FOR_VARIANCE,
                rate + Z * error**2: NO_ROOT,
                rate - Z * error: "That is the lower end.",
            },
        ),
        hint="Take the logarithm of the likelihood of exercise 3.3.",
        setup=data_code(y=y),
    )


@exercise(
    "4.4",
    "When the approximation is exact",
    "medium",
    draw=lambda rng: {
        "y": rng.normal(10, 2, size=rng.integers(5, 10)).round(1),
        "sd": rng.choice([1.5, 2.0, 2.5, 3.0]),
    },
)
def normal_mean(y: Sample = (0.3, 1.9, -0.4, 1.2), sd: float = 1.5) -> Problem:
    mean, error = np.mean(y), sd / np.sqrt(len(y))
    symbols = real("mu ybar") | positive("sigma_0") | whole("n")
    shorthands = {"sigma": "sigma_0", "mu_hat": "ybar"}
    return Problem(
        r"""
        The observations $y_1, \dots, y_n$ are independent and
        $\mathrm{N}(\mu, \sigma_0^2)$, where $\sigma_0^2$ is known.
        """,
        Formula(
            r"Find $\ell''(\mu)$.",
            "-n/sigma_0^2",
            symbols,
            shorthands=shorthands,
            mistakes={
                "n/sigma_0^2": "That is the information, which has the opposite sign.",
                "-1/sigma_0^2": "Each of the $n$ observations contributes.",
                "n (ybar - mu)/sigma_0^2": "That is the score. Differentiate again.",
            },
        ),
        Written(
            r"How does $\ell''$ depend on $\mu$? Deduce that the second-order "
            r"expansion of $\ell$ about $\hat\mu = \bar y$ is exact. Then compare the "
            r"normal approximation with the exact distribution of $\bar y$ in repeated "
            "samples.",
            "The second derivative is constant, so all higher ones vanish. The two "
            "densities have one formula, with the variable and the centre exchanged.",
        ),
        Number(
            rf"For the sample `y` and $\sigma_0 = {sd:g}$, find the upper end of the "
            r"95% interval for $\mu$. Use $z = 1.96$.",
            mean + Z * error,
            decimals=2,
            mistakes={
                mean + Z * sd: "The mean varies less than one observation does.",
                mean + Z / error: INFORMATION_FOR_VARIANCE,
                mean + Z * error**2: NO_ROOT,
            },
        ),
        hint="Take the logarithm of the likelihood of exercise 3.4. What is its third "
        "derivative?",
        setup=data_code(y=y),
    )


@exercise(
    "4.5",
    "A standard error that is too small",
    "medium",
    draw=lambda rng: {
        "j_aa": rng.integers(30, 50),
        "j_ab": rng.integers(100, 160),
        "j_bb": 10 * rng.integers(45, 70),
    },
)
def planted_error(j_aa: int = 40, j_ab: int = 140, j_bb: int = 550) -> Problem:
    determinant = j_aa * j_bb - j_ab**2
    require(0.05 < determinant / (j_aa * j_bb) < 0.4, "the error would not show")
    return Problem(
        """
        A colleague fits a model with an intercept $a$ and a slope $b$. The matrix `j`
        is the observed information, with $a$ first. The colleague takes the slope's
        standard error from this line.

        ```python
        se_slope = np.sqrt(1 / j)[1, 1]
        ```
        """,
        Number(
            "Find the right standard error.",
            np.sqrt(j_aa / determinant),
            digits=3,
            mistakes={
                j_bb**-0.5: "That is your colleague's value.",
                j_aa / determinant: NO_ROOT,
                np.sqrt(j_bb / determinant): "That belongs to the intercept.",
            },
        ),
        Written(
            "What question does your colleague's number answer?",
            "It is the standard error that the slope would have if the intercept were "
            "known. It can never exceed the right one.",
        ),
        hint="What does NumPy do when it divides 1 by an array?",
        setup=data_code(j=[[j_aa, j_ab], [j_ab, j_bb]]),
    )


@exercise(
    "4.6",
    "No failures at all",
    "medium",
    draw=lambda rng: {"n": rng.integers(12, 80)},
)
def no_failures(n: int = 30) -> Problem:
    return Problem(
        f"""
        A new seal is put through {n} independent tests, and never leaks. Let $p$ be its
        chance of leaking in one test, and give $p$ a flat prior on $(0, 1)$.
        """,
        Formula(
            "Find the posterior density of $p$, with its constant, after any number "
            "$n$ of tests without a leak.",
            "(n + 1) (1 - p)^n",
            probability("p") | whole("n"),
            mistakes={
                "(1 - p)^n": "That is the likelihood. A density must integrate to 1.",
                "(1 - p)^n/(n + 1)": "Divide by the integral; you have multiplied.",
                "(n + 1) p^n": "That would follow $n$ leaks.",
                f"{n + 1} (1 - p)^{n}": f"That is for {n} tests, not for any $n$.",
            },
        ),
        Number(
            f"After the {n} tests, below what value does $p$ lie with posterior "
            "probability 0.95?",
            1 - 0.05 ** (1 / (n + 1)),
            decimals=4,
            mistakes={
                0: "That is the normal approximation, which fails on a boundary.",
                1 - 0.025 ** (1 / (n + 1)): "Put the whole 5% in the upper tail.",
                1 - 0.05 ** (1 / n): "Integrating raises the exponent by one.",
            },
        ),
        hint="The posterior is a beta density, and its tail can be integrated by hand.",
    )


@exercise(
    "4.7",
    "A better scale",
    "hard",
    draw=lambda rng: {"n": rng.integers(5, 21), "total": rng.integers(2, 8)},
)
def log_scale(n: int = 10, total: int = 3) -> Problem:
    rate, factor = total / n, np.exp(Z / np.sqrt(total))
    return Problem(
        r"""
        Independent Poisson counts $y_1, \dots, y_n$ have the total $S > 0$. Write the
        Poisson mean as $\lambda = e^\phi$, and treat $\phi$ as the parameter.
        """,
        Formula(
            r"Find the observed information for $\phi$.",
            "S",
            whole("S n"),
            shorthands=SUM_OF_Y | {"lambda_hat": "S/n", "phi_hat": "log(S/n)"},
            mistakes={
                "n^2/S": r"That is the information for $\lambda$.",
                "-S": LOST_SIGN,
                "1/S": RECIPROCAL,
            },
        ),
        Number(
            rf"With $n = {n}$ and $S = {total}$, form the 95% Wald interval for $\phi$ "
            r"and turn it into one for $\lambda$. What is its lower end? Use "
            "$z = 1.96$.",
            rate / factor,
            digits=3,
            mistakes={
                rate
                - Z * np.sqrt(total) / n: r"That is Wald's interval for $\lambda$.",
                np.log(rate / factor): r"That is $\phi$. Now transform it back.",
                rate * factor: "That is the upper end.",
            },
        ),
        Written(
            "Which of the chapter's intervals is unchanged by such a change of scale?",
            "The likelihood interval, which depends only on the heights of the curve. "
            "So is the exact credible interval, if the prior is transformed too.",
        ),
        hint=r"Substitute $e^\phi$ into the log-likelihood before you differentiate.",
    )


@exercise(
    "4.8",
    "Does 95% mean 95%?",
    "hard",
    draw=lambda rng: {"n": rng.integers(20, 51), "p": rng.integers(3, 11) / 100},
)
def coverage(n: int = 25, p: float = 0.08) -> Problem:
    counts = np.arange(n + 1)
    shares, chances = counts / n, stats.binom.pmf(counts, n, p)
    margin = Z * np.sqrt(shares * (1 - shares) / n) - np.abs(shares - p)
    require(np.abs(margin).min() > 1e-4, "an end of one interval is too near the truth")
    covered = chances[margin > 0].sum()
    require(chances[0] > 0.6 * (1 - covered), "no one outcome explains the misses")
    at_truth = chances[np.abs(shares - p) <= Z * np.sqrt(p * (1 - p) / n)].sum()
    return Problem(
        f"""
        A survey asks {n} people a question to which a proportion $p = {p:g}$ of a large
        population would say yes. It reports the 95% Wald interval, from the normal
        approximation of exercise 4.2 with $z = 1.96$.
        """,
        Number(
            "Find the exact coverage of this interval, as a probability.",
            covered,
            decimals=3,
            mistakes={
                0.95: "That is what the interval promises. Find what it delivers.",
                at_truth: "The surveyor's standard error uses the estimate, not $p$.",
                1 - covered: "That is the chance of missing.",
            },
        ),
        Written(
            "Which outcome accounts for most of the misses?",
            "Nobody says yes, and the interval shrinks to the point 0.",
        ),
        hint="List the possible counts. For each, find its probability and whether its "
        "interval holds $p$.",
    )
