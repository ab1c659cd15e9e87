"""Estimate the width of a formula without typesetting it."""

import re


def width(tex: str) -> float:
    """Roughly how many letters wide `tex` is.

    Each piece is rewritten as dots, two to a letter, and the dots are counted.
    """
    for pattern, dots in [
        (r"\\begin\{matrix\}(.*?)\\\\.*?\\end\{matrix\}", r"\1"),  # its first row
        (r"\\(sum|prod|int)_\{[^{}]*\}\^\{[^{}]*\}", "....."),
        (r"\\(log|exp|det|max|min|sin|cos|Pr)", r"\1"),
        (r"\\(hat|bar|tilde|math[a-z]+|operatorname|text|!)", ""),
        (r"\\frac", "@"),  # resolved below, as the wider of its two parts
        (r"\\(left|right|\W)|[][(),|']", "."),
        (r"[-+=<>&]|\\sqrt", "...."),
        (r"\\[a-zA-Z]+|[a-ln-z0-9/!]", ".."),
        (r"[A-Zm]", "..."),
        (r" |[_^](?!\{)", ""),
    ]:
        tex = re.sub(pattern, dots, tex)

    def resolve(m: re.Match[str]) -> str:
        if m["top"] is not None:
            return ".." + max(m["top"], m["bottom"])
        return "." * round(len(m["group"]) * (0.8 if m["script"] else 1))

    fraction = r"@\{(?P<top>\.*)\}\{(?P<bottom>\.*)\}"
    group = r"(?<![@}])(?P<script>[_^]?)\{(?P<group>\.*)\}"
    for _ in range(tex.count("{")):  # from the innermost braces outwards
        tex = re.sub(f"{fraction}|{group}", resolve, tex)
    return tex.count(".") / 2
