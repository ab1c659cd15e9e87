"""The best subsets of a regression's terms, by branch and bound."""

from collections.abc import Iterable
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from tqdm import tqdm

from infocrit.criteria import criterion, ranking
from infocrit.models.design import build, select
from infocrit.numerics.branch_and_bound import search
from infocrit.numerics.qr import triangular

MAX_TERMS = 40
MAX_TOP = 10_000


def best_subsets(
    data: pd.DataFrame,
    response: Any,
    terms: Iterable[Any] | None = None,
    by: str = "aic",
    keep: Iterable[Any] = (),
    top: int = 10,
    transform: str | None = None,
    categorical: Iterable[Any] = (),
) -> pd.DataFrame:
    """The first rows of `all_subsets`, exactly, without fitting every subset.

    Leaving terms out never lowers the residual sum of squares. That bounds the
    criterion of every submodel of a model, and most of them need not be visited.
    Forty terms usually take a second or less, and a long search shows its progress.

    The arguments are those of `all_subsets`, but there may be 40 ``terms`` outside
    ``keep``, and one with more than two levels can enter through ``keep`` only. The
    table has the ``top`` models, at most 10,000. It lacks ``weight``, which needs
    every model.

    Examples
    --------
    >>> from infocrit import datasets
    >>> list(best_subsets(datasets.us_crime(), "y", by="bic", top=1).index)
    ['M + Ed + Po1 + U2 + Ineq + Prob']
    """
    terms, keep = select(data, response, terms, keep, transform)
    free = [term for term in terms if term not in keep]
    if len(free) > MAX_TERMS:
        raise ValueError(
            f"best_subsets searches at most {MAX_TERMS} terms, and there are "
            f"{len(free)}: the work can double with each. Shorten the list on "
            "scientific grounds, or move terms that every model needs to keep=."
        )
    if not (isinstance(top, Integral) and 1 <= top <= MAX_TOP):
        raise ValueError(f"top must be a whole number, 1 to {MAX_TOP}, not {top!r}.")
    design = build(data, response, terms, transform, categorical)
    if wide := [term for term in free if len(design.labels[term]) > 1]:
        raise ValueError(
            f"Term {wide[0]!r} is categorical, and best_subsets takes such terms "
            "through keep= only. Keep it, leave it out, or use all_subsets."
        )
    n, full_k = design.n, len(design.R) + 1
    R = design.factor(keep + free)[-len(free) - 1 :, -len(free) - 1 :]

    # Each criterion is n log(RSS), plus a penalty, plus a constant. So it ranks as
    # the RSS times a price for the number of terms left out.
    penalty = criterion(by, 0, full_k - np.arange(len(free) + 1), n)
    penalty = np.nan_to_num(penalty)  # an undefined AICc is merely very dear
    price = np.exp(np.minimum((penalty - penalty[-1]) / n, 600))
    layout = "Models ruled out: {percentage:.1f}% |{bar}| {elapsed}"
    with tqdm(
        total=2 ** len(free), delay=5, leave=False, miniters=0, bar_format=layout
    ) as progress:
        left_out = search(R, price, top, progress)

    # The winners are fitted afresh, free of the rounding of the search's updates.
    chosen = [[j for j in range(len(free)) if not bits >> j & 1] for bits in left_out]
    rss = [triangular(R[:, [*js, -1]])[-1, -1] ** 2 for js in chosen]
    k = np.array([full_k - len(free) + len(js) for js in chosen])
    members = [keep + [free[j] for j in js] for js in chosen]
    names = [design.name([term for term in terms if term in m]) for m in members]
    table = ranking(names, design.loglik(rss), k, n, by, n).drop(columns="weight")
    table.attrs = design.loss
    return table
