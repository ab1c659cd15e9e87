"""Floating-point algorithms that the statistics stands on. None imports it."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
