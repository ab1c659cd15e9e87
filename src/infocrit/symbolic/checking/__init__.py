"""Whether two formulas agree, by their values at random points."""
