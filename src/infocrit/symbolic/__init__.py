"""Checked derivations, and symbolic helpers for likelihoods and integrals."""

from infocrit.symbolic.checking.probing import equal
from infocrit.symbolic.derivations import (
    approx,
    at_least,
    at_most,
    derive,
    proportional,
    quoted,
)
from infocrit.symbolic.kernels import recognise_kernel
from infocrit.symbolic.likelihood import log_likelihood, maximum_likelihood
from infocrit.symbolic.notation import factors, plain, scalar, terms
from infocrit.symbolic.squares import complete_square
from infocrit.symbolic.typesetting.display import show
from infocrit.symbolic.typesetting.printing import latex

__all__ = [
    "approx",
    "at_least",
    "at_most",
    "complete_square",
    "derive",
    "equal",
    "factors",
    "latex",
    "log_likelihood",
    "maximum_likelihood",
    "plain",
    "proportional",
    "quoted",
    "recognise_kernel",
    "scalar",
    "show",
    "terms",
]
