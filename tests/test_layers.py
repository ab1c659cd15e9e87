"""The package's imports run one way."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import infocrit

PACKAGE = Path(infocrit.__file__).parent
# A part may import from itself and from earlier rows.
LAYERS = [
    "numerics datasets tables figure_text",
    "criteria information laplace",
    "models symbolic plotting",
    "__init__",
    "coursework",
]
LEVEL = {part: level for level, row in enumerate(LAYERS) for part in row.split()}
MODULES = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts): path
    for path in PACKAGE.rglob("*.py")
}


def imports(module):
    """The package's own modules that a module imports, at any depth of its code."""
    names = []
    for node in ast.walk(ast.parse(MODULES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{module} has a relative import"
            names += [f"{node.module}.{alias.name}" for alias in node.names]
    return {defining(n.split(".")[1:]) for n in names if n.split(".")[0] == "infocrit"}


def defining(parts):
    candidates = ".".join(parts), ".".join([*parts, "__init__"])
    return next((c for c in candidates if c in MODULES), None) or defining(parts[:-1])


def test_no_part_imports_from_its_own_layer_or_a_later_one():
    pairs = {(a.split(".")[0], b.split(".")[0]) for a in MODULES for b in imports(a)}
    assert ("models", "criteria") in pairs
    assert not {(a, b) for a, b in pairs if a != b and LEVEL[b] >= LEVEL[a]}


def test_no_modules_import_each_other_in_a_circle():
    order = TopologicalSorter({module: imports(module) for module in MODULES})
    assert set(order.static_order()) == set(MODULES)
