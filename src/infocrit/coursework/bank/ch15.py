"""Chapter 15: AIC against BIC by simulation."""

import numpy as np
from scipy import stats

from infocrit.coursework import (
    Choice,
    Formula,
    Number,
    Problem,
    Written,
    exercise,
    positive,
    whole,
)

OTHER_WAY = "That is the chance of the opposite choice."


@exercise(
    "15.1",
    "A useless factor",
    "easy",
    draw=lambda rng: {"levels": rng.integers(3, 8), "n": 10 * rng.integers(6, 21)},
)
def useless_factor(levels: int = 4, n: int = 100) -> Problem:
    extra = levels - 1
    by_aic, by_bic = stats.chi2.sf(extra * np.array([2, np.log(n)]), extra)
    return Problem(
        f"""
        A categorical term with {levels} levels has no effect on the response. We
        compare the true model, which has an intercept, with the same model plus this
        term, which enters whole. Use the large-sample distribution of the gain.
        """,
        Number(
            "What is the chance that AIC takes the term?",
            by_aic,
            decimals=4,
            mistakes={
                stats.chi2.sf(2 * levels, levels): "One level is the baseline, and "
                "needs no new parameter.",
                stats.chi2.sf(2, extra): "Each new parameter has to be paid for.",
                stats.chi2.sf(2, 1): "That is the chance for a single new parameter.",
                1 - by_aic: OTHER_WAY,
            },
        ),
        Number(
            f"What is the chance that BIC takes it, with $n = {n}$?",
            by_bic,
            digits=2,
            mistakes={
                stats.chi2.sf(extra * np.log10(n), extra): "BIC uses the natural "
                "logarithm."
            },
        ),
        hint="Count the new parameters. That number fixes both the price and the "
        "degrees of freedom.",
    )


@exercise(
    "15.2",
    "Many useless variables",
    "easy",
    draw=lambda rng: {"m": rng.integers(22, 41), "n": 100 * rng.integers(5, 21)},
)
def many_variables(m: int = 36, n: int = 2000) -> Problem:
    by_aic, by_bic = stats.chi2.sf([2, np.log(n)], 1)
    return Problem(
        f"""
        A search of all subsets, on $n = {n}$ rows, includes {m} useless variables that
        are perpendicular to each other and to the rest. Treat their gains as
        independent, each with its large-sample distribution.
        """,
        Number(
            "How many of them does AIC keep, on average?",
            m * by_aic,
            decimals=1,
            mistakes={m * 0.05: "AIC is not a test at the 5% level."},
        ),
        Number(
            "What is the chance that BIC keeps at least one?",
            1 - (1 - by_bic) ** m,
            decimals=3,
            mistakes={
                m * by_bic: "That is the average number kept.",
                by_bic: "That is the chance for one given variable.",
                (1 - by_bic) ** m: "That is the chance that it keeps none.",
            },
        ),
        hint="Each variable is kept or dropped on its own gain. What is the "
        "distribution of the number kept?",
    )


@exercise(
    "15.3",
    "Design a penalty",
    "medium",
    draw=lambda rng: {"percent": rng.integers(4, 31) / 10},
)
def design_a_penalty(percent: float = 1.0) -> Problem:
    price = stats.chi2.isf(percent / 100, 1)
    return Problem(
        r"""
        You are free to choose the price $c$ in the criterion $-2\ell + ck$. Use
        large-sample theory throughout.
        """,
        Number(
            f"What price takes one useless parameter {percent:g}% of the time?",
            price,
            decimals=2,
            mistakes={
                np.sqrt(price): "That is the threshold for $|Z|$, not for its square.",
                stats.chi2.isf(percent / 50, 1): "Both tails of $Z$ count.",
            },
        ),
        Number(
            "What is the smallest sample size at which BIC is at least this strict? "
            "Work from the unrounded price.",
            int(np.ceil(np.exp(price))),
        ),
        Choice(
            "Which of these prices gives a consistent criterion?",
            "sqrt(n)",
            ["100", "sqrt(n)", "n/100", "2n/(n - 1)"],
            mistakes={
                "100": "The chance of overfitting is tiny, but does it tend to zero?",
                "n/100": "Could a very small real effect ever pay this price?",
                "2n/(n - 1)": "What does this price tend to?",
            },
        ),
        hint="Think how the gain grows with $n$, for a useless parameter and for a "
        "useful one.",
    )


@exercise(
    "15.4",
    "A reassuring simulation",
    "medium",
    draw=lambda rng: {"n": rng.integers(12, 41)},
)
def planted_error(n: int = 20) -> Problem:
    right, claimed = stats.f.sf((n - 2) * np.expm1(np.array([2, 4]) / n), 1, n - 2)
    return Problem(
        f"""
        A colleague simulates how often AIC prefers a straight line to a constant when
        the constant is true. The result is near {claimed:.2f}, and they conclude that
        AIC is much like a test at the 5% level.

        ```python
        import numpy as np
        import infocrit as ic

        n = {n}
        X = np.column_stack([np.ones(n), np.arange(n)])
        y = np.random.default_rng(0).normal(size=(10_000, n))
        loglik = ic.normal_loglik(ic.nested_rss(X, y), n)
        share = np.mean(loglik[:, 1] - loglik[:, 0] > 2)
        ```
        """,
        Written(
            "What is wrong? Could Monte Carlo error explain the result?",
            "The gain is twice the difference of log-likelihoods, so the code charges "
            "a price of 4. The standard error is under 0.003, far too small to matter.",
        ),
        Number(
            "Find the exact chance that they meant to estimate.",
            right,
            decimals=3,
            mistakes={
                claimed: "That is the chance that their code estimates.",
                stats.chi2.sf(2, 1): "That is the limit, and this sample is small.",
            },
        ),
        hint="Write out both AICs, and simplify the inequality between them.",
    )


@exercise(
    "15.5",
    "The cost of caution",
    "medium",
    draw=lambda rng: {
        "beta": rng.integers(12, 21) / 100,
        "n": 10 * rng.integers(10, 21),
    },
)
def power(beta: float = 0.15, n: int = 150) -> Problem:
    sizes = np.arange(n, 2000)
    by_aic = stats.ncx2.sf(2, 1, n * beta**2)
    by_bic = stats.ncx2.sf(np.log(sizes), 1, sizes * beta**2)
    return Problem(
        rf"""
        A coefficient has the true value $\beta = {beta}$, and its estimate is
        $\mathrm{{N}}(\beta, 1/n)$. The error variance is known, so the gain from
        including it is exactly $n\hat\beta^2$.
        """,
        Number(
            f"With $n = {n}$, what is the chance that AIC includes it?",
            by_aic,
            decimals=3,
            mistakes={1 - by_aic: OTHER_WAY},
        ),
        Number(
            "What is the chance that BIC does?",
            by_bic[0],
            decimals=3,
            mistakes={1 - by_bic[0]: OTHER_WAY},
        ),
        Number(
            f"What is the smallest $n$ above {n} at which BIC's chance reaches 0.9?",
            int(sizes[np.argmax(by_bic >= 0.9)]),
        ),
        hint=r"Turn the condition on the gain into two conditions on a standard normal "
        "variable. For the last part, the price changes with the sample size too.",
    )


@exercise("15.6", "Rare but costly", "hard")
def risk_at_zero() -> Problem:
    share = 2 * np.sqrt(2) * stats.norm.pdf(np.sqrt(2)) + stats.chi2.sf(2, 1)
    return Problem(
        r"""
        A useless coefficient is kept when $Z^2 > c$, and the loss is then $Z^2$. If it
        is dropped, the loss is zero. Here $Z$ is standard normal.
        """,
        Formula(
            "Find the risk as a function of $c$.",
            "sqrt(2c/pi) exp(-c/2) + 2 (1 - Phi(sqrt(c)))",
            positive("c"),
            typing="Write `Phi(x)` for the normal distribution function, and write the "
            "density out in full.",
            mistakes={
                "2 (1 - Phi(sqrt(c)))": "That is the chance of keeping it. The loss "
                "when it is kept is larger than 1.",
                "sqrt(c/(2 pi)) exp(-c/2) + 1 - Phi(sqrt(c))": "There are two tails.",
            },
        ),
        Number(
            "What is AIC's average loss in the samples that keep the coefficient?",
            share / stats.chi2.sf(2, 1),
            decimals=2,
            mistakes={share: "That is the average over all samples."},
        ),
        hint=r"Integrate by parts, splitting $z^2\phi(z)$ into $z$ and $z\phi(z)$.",
    )


@exercise(
    "15.7",
    "Copied rows",
    "hard",
    draw=lambda rng: {"copies": rng.integers(3, 9), "n": 10 * rng.integers(10, 31)},
)
def copied_rows(copies: int = 5, n: int = 200) -> Problem:
    return Problem(
        """
        Each of $n$ independent observations is entered $r$ times in a table, and the
        analyst takes all $rn$ rows to be independent. Two regressions are compared: the
        true one, and one with a useless variable added. Use the large-sample
        distribution of the gain in both parts.
        """,
        Formula(
            "Find the chance that AIC overfits.",
            "2 (1 - Phi(sqrt(2/r)))",
            whole("r"),
            typing="Write `Phi(x)` for the normal distribution function.",
            mistakes={
                "2 (1 - Phi(sqrt(2)))": "The estimates do not change, but the "
                "log-likelihood does.",
                "2 (1 - Phi(sqrt(2 r)))": "Copying makes the gain larger, not smaller.",
            },
        ),
        Number(
            f"Find the chance that BIC overfits when $n = {n}$ and $r = {copies}$.",
            stats.chi2.sf(np.log(n * copies) / copies, 1),
            decimals=3,
            mistakes={
                stats.chi2.sf(np.log(n) / copies, 1): "The analyst's BIC counts every "
                "row of the table.",
                stats.chi2.sf(np.log(n * copies), 1): "The gain changes too.",
            },
        ),
        hint="What does copying the rows do to the log-likelihood at every value of "
        "the parameters?",
    )
