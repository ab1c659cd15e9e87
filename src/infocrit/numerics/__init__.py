"""Floating-point algorithms that the statistics stands on. They import none of it."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
