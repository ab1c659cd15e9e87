"""Chapter 6: information and entropy."""

import heapq
from collections.abc import Sequence

import numpy as np
from scipy import optimize, special

import infocrit as ic
from infocrit.coursework import (
    Formula,
    Number,
    Problem,
    Written,
    data_code,
    exercise,
    positive,
    probability,
    require,
)

BITS_FOR_NATS = "That is in bits. Nats use the natural logarithm."
NATS_FOR_BITS = "That is in nats. Bits use logarithms to base 2."
LOST_SIGN = "Entropy is the expectation of *minus* the logarithm."


@exercise(
    "6.1",
    "A bag of beads",
    "easy",
    draw=lambda rng: {
        "red": rng.integers(10, 20),
        "green": rng.integers(4, 9),
        "blue": rng.integers(1, 4),
    },
)
def beads(red: int = 12, green: int = 6, blue: int = 2) -> Problem:
    chances = np.array([red, green, blue]) / (red + green + blue)
    entropy = ic.entropy(chances)
    return Problem(
        f"""
        A bag holds {red} red beads, {green} green and {blue} blue. One is drawn at
        random, and we are told its colour.
        """,
        Number(
            "How many bits do we gain if it is blue?",
            -np.log2(chances[2]),
            decimals=3,
            mistakes={
                -np.log(chances[2]): NATS_FOR_BITS,
                -np.log10(chances[2]): "That is in hartleys. Bits use base 2.",
            },
        ),
        Number(
            "Find the entropy of the colour, in nats.",
            entropy,
            decimals=3,
            mistakes={
                entropy / np.log(2): BITS_FOR_NATS,
                -entropy: LOST_SIGN,
                -np.log(chances).mean(): "Weight each colour by its probability.",
            },
        ),
        hint="Turn the counts into probabilities, and watch the base of the logarithm.",
    )


@exercise(
    "6.2",
    "Five signals",
    "easy",
    draw=lambda rng: {
        "percent": np.sort(rng.multinomial(100, [0.4, 0.25, 0.17, 0.11, 0.07]))[::-1]
    },
)
def five_signals(percent: Sequence[int] = (40, 25, 15, 12, 8)) -> Problem:
    require(min(percent) > 0, "a signal is never sent")
    heap, length = sorted(share / 100 for share in percent), 0.0
    while len(heap) > 1:
        joined = heapq.heappop(heap) + heapq.heappop(heap)
        heapq.heappush(heap, joined)
        length += joined
    listed = ", ".join(f"{share}%" for share in percent)
    return Problem(
        f"""
        A buoy sends one of five signals, with chances {listed}. Each signal is coded
        separately, in binary digits.
        """,
        Written(
            "A supplier offers a prefix code with words of lengths 1, 2, 3, 3 and 3. "
            "Why should you not believe it?",
            "The lengths break Kraft's inequality: the sum of $2^{-b}$ is 9/8.",
        ),
        Number(
            "Build Huffman's code by hand. What is its expected length, in bits?",
            length,
            decimals=2,
            mistakes={
                ic.entropy(np.divide(percent, 100), base=2): (
                    "That is the entropy. Words have whole numbers of digits."
                )
            },
        ),
        hint="Join the two least likely signals, then treat the pair as one signal.",
    )


@exercise("6.3", "The entropy of a wait", "medium")
def exponential_wait() -> Problem:
    return Problem(
        r"""
        A waiting time, in hours, is exponential with rate $\lambda$: its density is
        $\lambda e^{-\lambda y}$ for $y > 0$.
        """,
        Formula(
            "Find its differential entropy, in nats.",
            "1 - log(lambda)",
            positive("lambda"),
            mistakes={
                "1 + log(lambda)": r"Here $\lambda$ is a rate, not a scale.",
                "log(lambda) - 1": LOST_SIGN,
                "(1 - log(lambda))/log(2)": BITS_FOR_NATS,
            },
        ),
        Number(
            "By how many nats does it rise if we measure the wait in minutes?",
            np.log(60),
            decimals=3,
            mistakes={
                np.log2(60): BITS_FOR_NATS,
                -np.log(60): "The rate per minute is smaller than the rate per hour.",
            },
        ),
        hint="The logarithm of the density is linear in $y$, and you know the mean.",
    )


@exercise(
    "6.4",
    "An entropy that does not change",
    "medium",
    draw=lambda rng: {"y": rng.normal(50, rng.uniform(8, 14), size=16).round(1)},
)
def planted_error(
    y: Sequence[float] = (41.2, 55.8, 47.1, 62.4, 50.3, 36.9, 52.6, 58.0, 44.5, 69.7),
) -> Problem:
    counts, edges = np.histogram(y, bins=4)
    claimed, width = ic.entropy(counts / counts.sum()), edges[1] - edges[0]
    inner = np.subtract.outer(y, edges[1:-1])
    require(np.abs(inner).min() > 1e-6, "a value lies on the edge of a bin")
    normal = np.log(2 * np.pi * np.e * np.var(y)) / 2
    return Problem(
        """
        This code is meant to estimate the differential entropy of the density behind
        the sample `y`. Its author is puzzled that multiplying every value by 2 leaves
        the answer unchanged.

        ```python
        import infocrit as ic

        counts, edges = np.histogram(y, bins=4)
        estimate = ic.entropy(counts / counts.sum())
        ```
        """,
        Number(
            "Mend the code, keeping the four bins. What is the estimate, in nats?",
            claimed + np.log(width),
            decimals=3,
            mistakes={
                claimed: "That is what the faulty code gives.",
                claimed - np.log(width): "Wider bins should mean more entropy.",
            },
        ),
        Number(
            "Fit a normal distribution by maximum likelihood instead. What is its "
            "entropy, in nats?",
            normal,
            decimals=3,
            mistakes={
                np.log(2 * np.pi * np.e * np.var(y, ddof=1)) / 2: (
                    "Maximum likelihood divides by $n$, not by $n - 1$."
                ),
                normal / np.log(2): BITS_FOR_NATS,
            },
        ),
        hint="A bin's probability is not the height of the density there.",
        setup=data_code(y=y),
    )


@exercise("6.5", "Waiting for heads", "hard")
def geometric() -> Problem:
    return Problem(
        r"""
        A coin with chance $p$ of heads is tossed until it first shows heads. The number
        of tosses $Y$ takes the value $y$ with probability $(1 - p)^{y - 1} p$, and has
        mean $1/p$.
        """,
        Formula(
            "Find the entropy of $Y$, in nats.",
            "-log(p) - (1 - p) log(1 - p)/p",
            probability("p"),
            mistakes={
                "-p log(p) - (1 - p) log(1 - p)": "That is the entropy of one toss.",
                "-log(p) - log(1 - p)/p": "The number of tails is $Y - 1$, not $Y$.",
                "log(p) + (1 - p) log(1 - p)/p": LOST_SIGN,
                "-log2(p) - (1 - p) log2(1 - p)/p": BITS_FOR_NATS,
            },
        ),
        Written(
            "Divide your answer by the mean of $Y$, and explain what you get.",
            "The entropy of one toss. The successive waits and the sequence of tosses "
            "determine each other, so they hold the same information per toss.",
        ),
        hint="Write the information in the outcome $y$, and then take its expectation.",
    )


@exercise(
    "6.6",
    "The most uncertain die",
    "hard",
    draw=lambda rng: {"mean": rng.integers(78, 109) / 20},
)
def loaded_die(mean: float = 4.5) -> Problem:
    faces = np.arange(1, 7)
    tilt = optimize.brentq(lambda b: special.softmax(b * faces) @ faces - mean, -5, 5)
    chances = special.softmax(tilt * faces)
    return Problem(
        f"""
        All we know of a loaded six-sided die is that its mean score is {mean}. Among
        all distributions with that mean, find the one with the greatest entropy. If you
        search numerically, tighten the optimiser's tolerance.
        """,
        Number("What chance does it give to a six?", chances[-1], decimals=3),
        Number(
            "What is its entropy, in nats?",
            ic.entropy(chances),
            decimals=3,
            mistakes={
                np.log(6): "That is a fair die, whose mean is 3.5.",
                ic.entropy(chances, base=2): BITS_FOR_NATS,
            },
        ),
        hint="Use a Lagrange multiplier for each of the two constraints, or give the "
        "constraints to `scipy.optimize.minimize` with `tol=1e-12`.",
    )
