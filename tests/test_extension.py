from docutils import nodes

from scripts.extension import keep_punctuation_with_formulas


def test_punctuation_is_tied_to_its_formula_and_does_not_move():
    parts = [nodes.literal(text="a"), nodes.Text(", "), nodes.math(text="x")]
    paragraph = nodes.paragraph("", "", *parts, nodes.Text(", "), nodes.math(text="y"))
    keep_punctuation_with_formulas(None, paragraph)
    assert paragraph.astext() == "a, x, y"
    assert [node.astext() for node in paragraph.findall(nodes.inline)] == ["x,"]
