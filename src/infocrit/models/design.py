"""The checked and factorised design that every regression function starts from."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from infocrit.criteria import Observations, normal_loglik
from infocrit.models.columns import (
    ROUNDING,
    column_names,
    filled_rows,
    numbers,
    row_number,
    term_columns,
)
from infocrit.numerics import Floats
from infocrit.numerics.qr import refine, triangular


@dataclass(frozen=True)
class Design:
    """The predictors' columns and then the response, centred and scaled.

    Centring stands for the intercept, which is in every model. Scaling makes every
    decision about rank independent of the units.
    """

    labels: dict[Any, list[str]]  # of each term's columns, in order
    observations: Observations
    prefix: str  # of the models' names
    jacobian: float
    loss: dict[Any, Any]
    means: Floats
    scales: Floats
    columns: Floats
    R: Floats  # the triangular factor of the columns

    @property
    def n(self) -> int:
        return len(self.columns)

    def loglik(self, scaled_rss: ArrayLike) -> Any:
        """The log-likelihood on the scale of the original response."""
        units = self.n * np.log(self.scales[-1])
        return normal_loglik(scaled_rss, self.n) + (self.jacobian - units)

    def factor(self, terms: list[Any]) -> Floats:
        """The triangular factor with the terms in another order."""
        places = [terms.index(t) for t, names in self.labels.items() for _ in names]
        order = np.argsort(places, kind="stable")
        return triangular(self.R[:, [*order, -1]])

    def name(self, terms: list[Any]) -> str:
        return self.prefix + (" + ".join(map(str, terms)) or "1")


def select(
    data: pd.DataFrame, response: Any, terms: Any, keep: Any, transform: str | None
) -> tuple[list[Any], list[Any]]:
    """The list of all terms, and the list of those that are kept."""
    column_names(data, [response])
    if terms is None:
        terms = [name for name in data.columns if name != response]
    elif isinstance(terms, str):
        name = terms.removeprefix(f"log({response}) ~ ")
        if name != terms and transform != "log":
            raise ValueError(f"The model {terms!r} needs transform='log'.")
        terms = _split_name(name, data)
    terms, keep = column_names(data, terms), column_names(data, keep)
    terms = [name for name in keep if name not in terms] + terms
    if response in terms:
        raise ValueError(f"The response {response!r} cannot predict itself as a term.")
    return terms, keep


def _split_name(name: str, data: pd.DataFrame) -> list[Any]:
    """The terms of a model's name. A column's own name may contain a plus sign."""
    known = {str(column): column for column in data.columns}
    if name == "1" and name not in known:
        return []
    pieces, terms = name.split(" + "), []
    while pieces:
        ends = range(len(pieces), 0, -1)
        end = next((e for e in ends if " + ".join(pieces[:e]) in known), 1)
        term, pieces = " + ".join(pieces[:end]), pieces[end:]
        terms.append(known.get(term, term))
    return terms


def build(
    data: pd.DataFrame,
    response: Any,
    terms: list[Any],
    transform: str | None,
    categorical: Any,
) -> Design:
    """Drop the incomplete rows, code the terms and factorise them."""
    if transform not in (None, "none", "log"):
        raise ValueError(f"transform must be None or 'log', not {transform!r}.")
    categorical = column_names(data, categorical)
    cells = {name: data[name].to_numpy() for name in [response, *terms]}
    rows, loss = filled_rows(cells, warn=3)
    if (n := len(data) - loss["rows_dropped"]) < 2:
        raise ValueError(f"A regression needs at least 2 complete rows, not {n}.")
    y = numbers(response, cells[response], rows)
    observations, prefix, jacobian = Observations(y, rows=data.index[rows]), "", 0.0
    if transform == "log":
        if y.min() <= 0:
            row = row_number(cells[response], rows, (y <= 0).argmax())
            raise ValueError(
                f"The response {response!r} is not positive in data row {row}, so it "
                "has no logarithm."
            )
        y = np.log(y)
        prefix, jacobian = f"log({response}) ~ ", -y.sum()

    coded = {t: term_columns(data[t], rows, t in categorical) for t in terms}
    labels = {term: names for term, (names, _) in coded.items()}
    flat = [*(label for names in labels.values() for label in names), str(response)]
    if len(flat) >= n:
        raise ValueError(
            f"The model with every term is saturated: with {len(flat)} coefficients "
            f"for {n} rows the residual variance is zero, so the likelihood is "
            f"unbounded. Choose terms with at most {n - 2} slopes in all."
        )
    raw = np.vstack([*(block for _, block in coded.values()), y]).T
    means, scales, columns = _standardise(raw, flat)
    R = triangular(columns)
    _check_rank(R, ROUNDING * np.hypot(1, np.sqrt(n) * means / scales), flat)
    R = refine(R, raw, scales)
    return Design(
        labels, observations, prefix, jacobian, loss, means, scales, columns, R
    )


def _standardise(raw: Floats, labels: list[str]) -> tuple[Floats, Floats, Floats]:
    spread = np.ptp(raw, axis=0)
    constant = spread <= ROUNDING * np.abs(raw).max(axis=0)
    if constant[-1]:
        raise ValueError(
            f"The response {labels[-1]!r} is constant: the residual variance is zero, "
            "so the likelihood is unbounded."
        )
    if constant.any():
        raise ValueError(
            f"Column {labels[constant.argmax()]!r} is constant on the rows used, and "
            "every model already has an intercept: leave it out."
        )
    means = raw.mean(axis=0)
    columns = (raw - means) / spread
    columns -= columns.mean(axis=0)  # the first mean was rounded
    lengths = np.linalg.norm(columns, axis=0)
    return means, spread * lengths, columns / lengths


def _check_rank(R: Floats, noise: Floats, labels: list[str]) -> None:
    """Refuse a column that earlier ones reproduce, given each one's rounding noise."""
    R = R + np.diag(np.abs(np.diag(R)) < 1e-30) * 1e-30
    # Column j of the inverse, times its pivot, holds the multiples of the columns
    # that leave j's residual, and so says how their errors add up in it.
    multiples = np.abs(np.linalg.inv(R))
    dependent = noise @ multiples >= 1
    if not dependent.any():
        return
    j = dependent.argmax()
    used = multiples[:j, j] > 1e-6 * multiples[j, j]
    others = " and ".join(repr(labels[i]) for i in np.flatnonzero(used))
    if j == len(labels) - 1:
        raise ValueError(
            f"The response {labels[j]!r} is fitted exactly by {others}: the residual "
            "variance is zero, so the likelihood is unbounded. Was one of them "
            "computed from the others?"
        )
    raise ValueError(
        f"Column {labels[j]!r} is a linear combination of {others}, to within "
        "rounding, so the data cannot tell their effects apart. Leave one term out, "
        "or, if they are powers of one variable, centre it first."
    )
