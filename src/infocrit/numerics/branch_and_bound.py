"""Search the subsets of a triangular factor's columns for the best few."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from infocrit.numerics import Floats

BATCH = 128  # fewer nodes than this are expanded together
BEAM = 32  # nodes followed in the first pass
STEPS = 6  # of the iteration that tightens a bound
SHIFT = 0.7  # below 1, so that an eigenvalue near 0 does not loosen the bound


class Nodes(NamedTuple):
    """A batch of models, each with the terms that may still be left out of it.

    Each such term has a row w of the inverse triangular factor. Leaving it out
    adds (w.z)^2 / w.w to the RSS, z being the rotated response, and makes the other
    rows orthogonal to w. Cross-products would lose twice as many digits.
    """

    rows: NDArray[Any]
    bits: NDArray[np.int64]  # of the term that owns each row
    left_out: NDArray[np.int64]  # the sum of the bits of the terms left out
    rss: Floats


def search(R: Floats, price: Floats, top: int, progress: Any) -> list[int]:
    """The ``top`` models by RSS times price, each as the bits of the terms it lacks."""
    p, z = len(R) - 1, R[:-1, -1]
    root = Nodes(
        np.linalg.inv(R[:-1, :-1])[None],
        1 << np.arange(p, dtype=np.int64)[None],
        np.zeros(1, np.int64),
        R[-1:, -1] ** 2,
    )
    best, scores = root.left_out, root.rss * price[0]
    # A first pass follows only the most promising nodes. It finds good models
    # quickly, and they let the second, exact pass cut early.
    for beam in (BEAM, None):
        stack = [root]
        while stack:
            nodes = stack.pop()
            if not nodes.bits.size:
                continue
            threshold = scores[-1] if len(best) == top else np.inf
            lengths = np.einsum("bij,bij->bi", nodes.rows, nodes.rows)
            effects = nodes.rows @ z / np.sqrt(lengths)
            costs = effects**2
            bounds = _bounds(nodes, lengths, effects, price, threshold)
            alive = np.argsort(bounds)[: np.sum(bounds < threshold)][:beam]
            if beam is None:
                progress.update((len(bounds) - len(alive)) * 2 ** costs.shape[1])
            # Branch on the dearest term: the half without it is likely to be cut.
            without, having = _branch(nodes, alive, lengths, costs)
            found = without.rss * price[np.bitwise_count(without.left_out)]
            if (better := found < threshold).any():
                best, first = np.unique(
                    np.r_[best, without.left_out[better]], return_index=True
                )
                scores = np.r_[scores, found[better]][first]
                order = np.argsort(scores)[:top]
                best, scores = best[order], scores[order]
            if len(alive) < BATCH:
                joined: Any = map(np.concatenate, zip(without, having, strict=True))
                stack.append(Nodes(*joined))
            else:
                stack += [without, having]
    return best.tolist()


def _bounds(
    nodes: Nodes, lengths: Floats, effects: Floats, price: Floats, threshold: float
) -> Floats:
    """For each node, a score that no model with further terms left out can beat."""
    gone = np.bitwise_count(nodes.left_out)
    prices = price[gone[:, None] + 1 + np.arange(effects.shape[1])]
    # Leaving out t terms costs at least the t-th cheapest of them alone.
    cheapest = np.sort(effects**2, axis=1)
    bounds = ((nodes.rss[:, None] + cheapest) * prices).min(axis=1)

    uncut = np.flatnonzero(bounds < threshold)
    rss, prices = nodes.rss[uncut, None], prices[uncut]
    units = nodes.rows[uncut] / np.sqrt(lengths[uncut])[..., None]
    worth = rss * (price[gone[uncut], None] / prices[:, :1] - 1)
    floors = _joint_floors(units @ units.mT, effects[uncut], worth)
    bounds[uncut] = ((rss + np.maximum(floors, cheapest[uncut])) * prices).min(axis=1)
    return bounds


def _joint_floors(C: Floats, b: Floats, worth: Floats) -> Floats:
    """Floors under the rise in RSS from leaving out any 1, 2, ... terms together.

    With ``C`` the cosines between the rows and ``b`` the effects, leaving out a set T
    costs b' inv(C) b, taken over T. Let L be at least C's largest eigenvalue, and
    M = L I - C. For *any* w, duality gives a floor that is a sum over the terms:

        sum over T of (b + Mw)^2 / L, minus w'Mw.

    It is exact when w is inv(C) b on T and zero elsewhere. So w is moved that way,
    for the terms that cost less than the RSS that a parameter is ``worth``.
    """
    power = np.linalg.matrix_power(C - SHIFT * np.eye(b.shape[1]), 4)
    L = SHIFT + np.einsum("bij,bij->b", power, power)[:, None] ** (1 / 8)
    borderline, shifted = np.sqrt(worth * L + 1e-300), b
    for _ in range(STEPS):
        w = shifted / L * np.clip(1.5 - np.abs(shifted) / borderline, 0, 1)
        shifted = b + L * w - (C @ w[..., None])[..., 0]
    sums = np.sort(shifted**2, axis=1).cumsum(axis=1) / L
    return sums - np.sum(w * (shifted - b), axis=1, keepdims=True)


def _branch(
    nodes: Nodes, alive: NDArray[np.intp], lengths: Floats, costs: Floats
) -> tuple[Nodes, Nodes]:
    """Settle the dearest term of each live node: left out, or in for good."""
    dearest = alive, costs[alive].argmax(axis=1)
    places = np.arange(costs.shape[1] - 1)
    others = alive[:, None], places + (places >= dearest[1][:, None])
    having = Nodes(
        nodes.rows[others], nodes.bits[others], nodes.left_out[alive], nodes.rss[alive]
    )
    w = nodes.rows[dearest]
    shares = having.rows @ (w / lengths[dearest][:, None])[..., None]
    without = Nodes(
        having.rows - shares * w[:, None],
        having.bits,
        having.left_out + nodes.bits[dearest],
        having.rss + costs[dearest],
    )
    return without, having
