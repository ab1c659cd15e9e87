"""Every subset of a regression's terms, from one factorisation."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from infocrit.criteria import ranking
from infocrit.models.design import Design, build, select
from infocrit.numerics import Floats
from infocrit.numerics.qr import without_first_column

MAX_TERMS = 20
BATCH_CELLS = 2**17  # small enough to stay in the processor's cache


def all_subsets(
    data: pd.DataFrame,
    response: Any,
    terms: Iterable[Any] | None = None,
    by: str = "aic",
    keep: Iterable[Any] = (),
    transform: str | None = None,
    categorical: Iterable[Any] = (),
) -> pd.DataFrame:
    """Rank the regressions on every subset of ``terms``, all on the same rows.

    Parameters
    ----------
    data, response, transform, categorical
        As in `regression`. A categorical term enters or leaves whole.
    terms : list of str, optional
        The candidates, by default every other column. At most 20, not counting
        those in ``keep``; `best_subsets` goes further.
    by : {"aic", "aicc", "bic"}
    keep : list of str
        Terms that every model must have.

    Returns
    -------
    DataFrame
        The table of `compare`. Its ``attrs`` count the rows lost to missing values.

    Examples
    --------
    >>> from infocrit import datasets
    >>> table = all_subsets(datasets.linthurst(), "biomass")
    >>> table[["k", "aic", "bic"]].head(1).round(2)
             k     aic     bic
    pH + Na  4  670.67  677.89
    """
    terms, keep = select(data, response, terms, keep, transform)
    if (free := len(terms) - len(keep)) > MAX_TERMS:
        raise ValueError(
            f"{free} terms make 2^{free} models, and all_subsets lists at most "
            f"2^{MAX_TERMS}. Use best_subsets, which finds the best of them exactly, "
            "or move terms that every model needs to keep=."
        )
    design = build(data, response, terms, transform, categorical)
    rss, k = _fit_subsets(design, keep)
    table = ranking(_names(design, keep), design.loglik(rss), k, design.n, by, design.n)
    table.attrs = design.loss
    return table


def _names(design: Design, keep: list[Any]) -> list[str]:
    """Model i has the j-th term outside ``keep`` if bit j of i is set."""
    names = [""]
    for term in design.labels:
        suffix = f" + {term}"
        longer = [name + suffix for name in names]
        if not names[0]:
            longer[0] = design.name([term])
        names = longer if term in keep else names + longer
    names[0] = names[0] or design.name([])
    return names


def _fit_subsets(design: Design, keep: list[Any]) -> tuple[Floats, Any]:
    """The scaled RSS and the k of each model, in the order of `_names`.

    A batch of triangular factors doubles at each term: one half takes the term and
    the other leaves it out. In the end each is a number, the root of its RSS.
    """
    free = [term for term in design.labels if term not in keep]
    bits = {term: 1 << j for j, term in enumerate(free)}
    widths = {term: len(names) for term, names in design.labels.items()}
    # Kept terms and wide ones go first, while the batch is still small.
    queue = sorted(design.labels, key=lambda term: (term in bits, -widths[term]))
    rss = np.empty(2 ** len(free))
    stack = [(0, design.factor(queue)[..., None], np.zeros(1, np.int64))]
    while stack:
        done, R, model = stack.pop()
        if done == len(queue):
            rss[model] = R[0, 0] ** 2
            continue
        term, width = queue[done], widths[queue[done]]
        children = [(R[width:, width:], model + bits.get(term, 0))]
        if term in bits:
            for _ in range(width):
                R = without_first_column(R)
            children.append((R, model))
        if R.size < BATCH_CELLS:
            R, model = (np.concatenate(x, -1) for x in zip(*children, strict=True))
            children = [(R, model)]
        stack += [(done + 1, *child) for child in children]

    k = np.array([2 + sum(widths[term] for term in keep)])
    for term in free:
        k = np.append(k, k + widths[term])
    return rss, k
