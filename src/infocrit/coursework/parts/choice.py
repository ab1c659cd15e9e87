"""A part whose answer is one of several names, or a set of terms."""

import re
import unicodedata
from collections.abc import Iterable

from infocrit.coursework.parts.base import Mistakes, Part, code_list
from infocrit.coursework.spelling import as_text
from infocrit.coursework.tokens import MAX_CHARACTERS, UnreadableError

_LEADING_WORD = re.compile(r"(?i)^(the|modelo?|order|ordem|degree|grau)[\s=]+")
# Words that people add: a response before a tilde, or a noun after a family's name.
_PADDING = re.compile(r"(?i)^\w+ ?~|\s(distribution|model)$")


def _folded(name: str) -> str:
    """A name without its case, accents, spaces, hyphens or quotation marks."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    letters = letters.replace("−", "-").replace("√", "sqrt")
    return re.sub(
        r"""[\u0300-\u036f\s_"'`(){}\[\]]|(?<=\w)-(?=[^\W\d])|\.$""", "", letters
    )


class Choice(Part):
    """Ask for one of several names, or for a model as a set of terms.

    Parameters
    ----------
    prompt
        What to choose, in Markdown.
    key
        The right choice, or a list of the right ones.
    options
        The names to choose from, in the order shown.
    terms
        In place of ``options``: the answer is any of these joined by ``+``, in any
        order, or ``1`` for none.
    mistakes
        Wrong choices, each with a message that names the slip.
    """

    def __init__(
        self,
        prompt: str,
        key: object,
        options: Iterable[object] = (),
        *,
        terms: Iterable[str] = (),
        mistakes: Mistakes | None = None,
    ) -> None:
        keys = key if isinstance(key, list | tuple) else [key]
        super().__init__(prompt, [as_text(each) for each in keys], mistakes)
        self.options = [as_text(option) for option in options]
        self.terms = [as_text(term) for term in terms]
        if bool(self.options) == bool(self.terms):
            raise ValueError("A Choice needs either options or terms.")
        names = self.options or self.terms
        if len(set(map(self._pieces, names))) < len(names):
            raise ValueError(f"Two of {names} differ only in case, spacing or order.")

    def _pieces(self, text: str) -> frozenset[str]:
        separator = r"[+,;&]|\band\b|(?<=\w) e (?=\w)" if self.terms else r"\+"
        return frozenset(map(_folded, re.split(separator, text)))

    def name(self, text: str) -> str:
        """The choice, spelt as the question spells it."""
        text = text[:MAX_CHARACTERS]
        typed = self._pieces(text)
        for option in self.options:
            if self._pieces(option) == typed:
                return option
        text = _PADDING.sub("", text.strip())
        # "2" may stand for "order 2", and "model B" for "B".
        bare = self._pieces(_LEADING_WORD.sub("", text))
        short = [
            o for o in self.options if self._pieces(_LEADING_WORD.sub("", o)) == bare
        ]
        if len(short) == 1:
            return short[0]
        pieces = self._pieces(text)
        chosen = [term for term in self.terms if _folded(term) in pieces]
        if self.terms and len(chosen) == len(pieces - {"1"}):
            return " + ".join(chosen) or "1"
        raise UnreadableError("That is not among the choices.")

    def right_answers(self) -> list[str]:
        return list(self.key)

    def instructions(self) -> str:
        if self.options:
            return f"Choose one of: {code_list(self.options)}."
        return (
            "Give the terms joined by `+`, in any order, "
            f"from {code_list(self.terms)}; or `1` for none of them."
        )

    def echo(self, text: str) -> str:
        return f"`{self.name(text)}`"

    def matches(self, text: str, target: str) -> bool:
        return self.name(text) == self.name(target)
