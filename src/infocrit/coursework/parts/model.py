"""A part whose answer is a choice of model, with its likelihood."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

from infocrit.coursework.domains import Symbols
from infocrit.coursework.parts.base import Mistakes, Part, code_list
from infocrit.coursework.parts.choice import Choice
from infocrit.coursework.parts.formula import Formula
from infocrit.coursework.spelling import as_text
from infocrit.coursework.tokens import UnreadableError


class Model(Part):
    """Ask for a model and its likelihood, typed as ``name: formula``.

    Parameters
    ----------
    prompt
        What to model, in Markdown.
    key
        Each valid model's name, with its likelihood up to a positive factor.
    options
        The names to choose from, valid or not.
    symbols, parameters, shorthands, typing
        As for :class:`Formula`, shared by all the models.
    mistakes
        Wrong models (``"Poisson"``) or wrong likelihoods (``"geometric: theta^n"``),
        each with a message that names the slip.
    """

    secrets: ClassVar[dict[str, Any]] = {"key": {}, "mistakes": {}}

    def __init__(
        self,
        prompt: str,
        key: Mapping[str, object],
        options: Iterable[str],
        symbols: Symbols,
        *,
        parameters: str,
        shorthands: Mapping[str, str] | None = None,
        typing: str = "",
        mistakes: Mistakes | None = None,
    ) -> None:
        likelihoods = {name: as_text(formula) for name, formula in key.items()}
        super().__init__(prompt, likelihoods, mistakes)
        self.options = list(options)
        self.symbols = dict(symbols)
        self.parameters = parameters
        self.shorthands = dict(shorthands or {})
        self.typing = typing

    @property
    def _choice(self) -> Choice:
        return Choice("", "", self.options)

    @property
    def _formula(self) -> Formula:
        return Formula(
            "",
            "",
            self.symbols,
            up_to="factor",
            parameters=self.parameters,
            shorthands=self.shorthands,
            typing=self.typing,
        )

    @staticmethod
    def _split(text: str) -> tuple[str, str]:
        name, *formula = re.split("[:,;]", text, maxsplit=1)
        return name, "".join(formula).strip()

    def right_answers(self) -> list[str]:
        return [f"{name}: {formula}" for name, formula in self.key.items()]

    def instructions(self) -> str:
        return (
            "Answer as `model: likelihood`, where the model is one of "
            f"{code_list(self.options)}. {self._formula.instructions()}"
        )

    def echo(self, text: str) -> str:
        name, formula = self._split(text)
        if not formula:
            raise UnreadableError("The colon, or the likelihood after it, is missing.")
        model = self._choice.name(name)
        return f"`{model}`, with likelihood {self._formula.echo(formula)}"

    def matches(self, text: str, target: str) -> bool:
        (name, formula), (wanted, likelihood) = self._split(text), self._split(target)
        return self._choice.name(name) == self._choice.name(wanted) and (
            not likelihood or self._formula.matches(formula, likelihood)
        )

    def _slip(self, text: str) -> str:
        if slip := super()._slip(text):
            return slip
        if any(self.matches(text, name) for name in self.key):
            return "The model suits these data, but that is not its likelihood."
        return "That model does not suit these data."
