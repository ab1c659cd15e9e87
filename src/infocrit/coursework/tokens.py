"""Split a typed answer into the tokens of the grammar in ``parser``.

Whatever depends on the question or on looking ahead is settled here: which names are
symbols, where a product is implied, and whether a comma is a decimal mark.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from lark import Token

MAX_CHARACTERS = 1000
MAX_NESTING = 20


class UnreadableError(ValueError):
    """An answer could not be read. The message is Markdown, and says why."""


# Each spelling, with the name that the parser knows the function by.
FUNCTIONS = {
    spelling: spellings.split()[0]
    for spellings in (
        *("exp Exp EXP", "log ln Log Ln LOG LN", "log2", "log10", "abs Abs ABS"),
        *("sqrt Sqrt SQRT raiz", "Gamma gamma Gama gama", "loggamma lgamma gammaln"),
        *("digamma psi", "trigamma", "factorial", "erf", "erfc", "Phi pnorm"),
        *("sin", "cos", "tan", "floor"),
        *("B Beta beta", "C binomial binom choose comb", "max Max", "min Min"),
        *("polygamma", "indicator ind Ind I"),
    )
    for spelling in spellings.split()
}
SEVERAL_ARGUMENTS = {"B", "C", "max", "min", "polygamma"}
_WITHOUT_BRACKETS = {"log", "log2", "log10", "sqrt", "exp", "sin", "cos", "tan"}
CONSTANTS = {"pi": "pi", "Pi": "pi", "e": "e", "E": "e"} | dict.fromkeys(
    ("inf", "Inf", "infinity", "oo"), "inf"
)

_IMPLIED = "\N{INVISIBLE TIMES}"
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿˢᵃᵇᵏᵖʸ", "0123456789+-()nSabkpy")
_SIGNS = str.maketrans(
    dict.fromkeys("−–—‐", "-")
    | dict.fromkeys("×·⋅∗∙", "*")
    | dict.fromkeys("÷⁄∕", "/")
    | dict.fromkeys("[{", "(")
    | dict.fromkeys("]}", ")")
    | dict.fromkeys("\N{COMBINING MACRON}\N{COMBINING OVERLINE}", "bar")
    | {"\N{COMBINING CIRCUMFLEX ACCENT}": "hat", "ˆ": "^", "\N{ZERO WIDTH SPACE}": ""}
    | {"≤": "<=", "≥": ">=", "∞": "inf", "√": f"{_IMPLIED}sqrt{_IMPLIED}"}
)
# Other ways to write the same thing, applied in order.
_RESPELLINGS = {
    r"[Σ∑] ?([xy])(?:_?i)?(?!\w| *(?:\^|\*\*))": r"sum(\1)",
    r"\b(?:np|numpy|sp|sympy|math)\.(?=[A-Za-z])": "",
    r"\b(?:mean|bar)\((\w+)\)": r"\1bar",
    r"\bhat\((\w+)\)": r"\1hat",
    r"\b([I1])_\(": r"\1(",
    r"log_(?:(2|10)|\((2|10)\))(?![0-9]|\.[0-9])": r"log\1\2 ",
    r"=([<>])": r"\1=",
    r"\.\Z": "",
    "lamda": "lambda",
    "teta": "theta",
    "alfa": "alpha",
}
_SIGN_TOKENS = {
    **{"**": "POWER", "^": "POWER", "*": "TIMES", "/": "OVER", "!": "BANG"},
    **{"+": "SIGN", "-": "SIGN", "(": "OPEN", ")": "CLOSE"},
    **{",": "COMMA", ";": "COMMA", "|": "BAR_OPEN"},
    **dict.fromkeys(("<=", ">=", "<", ">"), "RELATION"),
}
_SIGN = re.compile("|".join(map(re.escape, _SIGN_TOKENS)))
_NUMBER = re.compile(r"([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")
_COMMA_NUMBER = re.compile(r"[0-9]+,[0-9]+([eE][-+]?[0-9]+)?")
_DOTTED_POWER = re.compile(r"[0-9,]+\.10 *(\^|\*\*)")  # 2.10^3 may mean 2000.
_AMBIGUOUS_DOT = "A dot could mark decimals or a product: write a product with `*`."
# A name before the answer, as in "AIC = 12.3" or "L(theta) ∝ ...", says nothing.
_LEFT_SIDE = re.compile(
    rf"\A(?:(?![0-9])[\w'{_IMPLIED}]+\s*(?:\([\w\s,;|{_IMPLIED}]*\)\s*)?)?[=≈∝]"
)
_EQUATION = re.compile(r"(?<![<>])[=≈∝]")
_BARE_LOG = re.compile(r"log(2|10) *(?:[-+*/^)]|$)")  # log2 - 1 may mean log(2) - 1.
_WORD = re.compile(r"[A-Za-z][A-Za-z0-9_]*")
_BUILT_IN = re.compile("|".join(sorted(FUNCTIONS | CONSTANTS, key=len, reverse=True)))
_ENDS_VALUE = {"NUMBER", "SYMBOL", "CONSTANT", "CLOSE", "BAR_CLOSE", "BANG"}
_DOT_MULTIPLIES = _ENDS_VALUE - {"NUMBER"}
_STARTS_VALUE = {"NUMBER", "SYMBOL", "CONSTANT", "OPEN", "BAR_OPEN", "CALL", "PREFIX"}


def _greek_name(match: re.Match[str]) -> str:
    words = unicodedata.name(match[1]).split()
    name = words[-1].lower().replace("lamda", "lambda")
    name = name.title() if "CAPITAL" in words else name
    return f"{_IMPLIED}{name}{match[2]}{_IMPLIED}"


def _plain(text: str) -> str:
    """Spell Greek letters, raised digits and typographic signs in ASCII."""
    text = re.sub(
        f"[{''.join(map(chr, _SUPERSCRIPTS))}]+",
        lambda raised: f"^({raised[0].translate(_SUPERSCRIPTS)})",
        text,
    )
    text = re.sub("[¼-¾⅐-⅞]", r"(\g<0>)", text)
    text = unicodedata.normalize("NFKD", text).translate(_SIGNS)
    for pattern, replacement in _RESPELLINGS.items():
        text = re.sub(pattern, replacement, text)
    text = re.sub(r"([Α-ΡΣ-Ωα-ω])((?:_?(?:bar|hat|[0-9]+)|_\w+)*)", _greek_name, text)
    return text.strip()


@lru_cache(maxsize=1024)
def _spelling(name: str) -> re.Pattern[str]:
    """Match a name with or without underscores, and ``det(Sigma)`` with spaces too."""
    filler = rf"[_\s{_IMPLIED}]"
    gap = "_?" if _WORD.fullmatch(name) else f"{filler}*"
    return re.compile(gap.join(map(re.escape, re.sub(filler, "", _plain(name)))))


def _longest_name(text: str, at: int, names: tuple[str, ...]) -> tuple[str, int] | None:
    """The known name that starts here, and its end. The question's own win a tie."""
    matches = ((name, _spelling(name).match(text, at)) for name in names)
    found = [(name, match.end()) for name, match in matches if match]
    if built_in := _BUILT_IN.match(text, at):
        found.append((built_in[0], built_in.end()))
    return max(found, key=lambda name_and_end: name_and_end[1], default=None)


def _bracket_contents(rest: str) -> str | None:
    """What the bracket that opens ``rest`` holds, inner brackets left out."""
    rest = rest.lstrip(" " + _IMPLIED)
    if not rest.startswith("("):
        return None
    depth, own = 0, ""
    for character in rest:
        depth += (character == "(") - (character == ")")
        if depth == 0:
            break
        if depth == 1:
            own += character
    return own[1:]


def _classify(name: str, rest: str, names: tuple[str, ...]) -> Token | None:
    """Decide what a name means here; ``beta`` may be a symbol or a function."""
    function, contents = FUNCTIONS.get(name), _bracket_contents(rest)
    if function and contents is not None:
        if function in SEVERAL_ARGUMENTS:
            called = bool(re.search("[,;]", contents))
        elif function == "indicator":
            called = bool(re.search("[<>]", contents))
        else:
            called = name not in names
        if called:
            return Token("CALL", function)
    if name in names:
        return Token("SYMBOL", name)
    if name in CONSTANTS:
        return Token("CONSTANT", CONSTANTS[name])
    return Token("PREFIX", function) if function in _WITHOUT_BRACKETS else None


def _read_word(
    text: str, start: int, names: tuple[str, ...], any_name: bool
) -> tuple[list[Token], int] | None:
    """Read a run of letters as known names: ``nlambda`` is n times lambda."""
    word = _WORD.match(text, start)
    tokens, at = [], start
    while found := _longest_name(text, at, names):
        name, end = found
        token = _classify(name, text[end:], names)
        if token is None:
            break
        tokens.append(token)
        at = end
        if not word or at >= word.end() or token.type == "PREFIX":
            return tokens, at
    if not word:
        return None
    if any_name:
        return [Token("SYMBOL", word[0])], word.end()
    raise UnreadableError(f"`{word[0][:30]}` is not a name that this question uses.")


def _read_number(text: str, start: int, commas_separate: bool) -> re.Match[str] | None:
    if _DOTTED_POWER.match(text, start):
        raise UnreadableError(_AMBIGUOUS_DOT)
    match = _COMMA_NUMBER.match(text, start)
    if not match or commas_separate:
        return _NUMBER.match(text, start)
    is_mantissa = re.match(r" *\* *10 *(\^|\*\*)", text[match.end() :])
    if re.fullmatch("[1-9][0-9]{0,2},[0-9]{3}", match[0]) and not is_mantissa:
        raise UnreadableError(
            f"The comma in `{match[0]}` could mark decimals or thousands: "
            "use a decimal point, and no thousands separator."
        )
    return match


def _commas_separate(function: Token | None, contents: str) -> bool:
    """Whether ``4,3`` inside this bracket is two arguments rather than 4.3."""
    if function is None or function.type != "CALL" or ";" in contents:
        return False
    if function == "log" and re.search(r"(?<![0-9])(?!0,)[0-9]+,(2|10)\s*$", contents):
        raise UnreadableError(
            "The comma in `log(...)` could mark decimals or a base: "
            "use a decimal point, or `log2` or `log10`."
        )
    return function in SEVERAL_ARGUMENTS


def _stray(character: str) -> UnreadableError:
    if character == "\\":
        return UnreadableError("Type plain text such as `a/b`, not LaTeX.")
    if character == "%":
        return UnreadableError(
            "Leave out `%`: a probability or proportion of 25% is `0.25`."
        )
    name = unicodedata.name(character, "unprintable").lower()
    return UnreadableError(f"A character ({name}) has no meaning in a formula.")


def tokenize(text: str, names: tuple[str, ...], any_name: bool) -> Iterator[Token]:
    """Yield the tokens of ``text``, with implied products made explicit."""
    if len(text) > MAX_CHARACTERS:
        raise UnreadableError(f"It is longer than {MAX_CHARACTERS} characters.")
    text = _LEFT_SIDE.sub("", _plain(text))
    if _EQUATION.search(text):
        raise UnreadableError("Give the right-hand side alone, not an equation.")
    if bare := _BARE_LOG.search(text):
        raise UnreadableError(
            f"`log{bare[1]}` can be read in two ways. Write `log({bare[1]})` for the "
            f"number, or `log{bare[1]}(x)` for a logarithm to base {bare[1]}."
        )
    at, spaced = 0, False
    previous: Token | None = None
    brackets: list[tuple[str, bool]] = []  # Each open one, and its meaning for commas.
    while at < len(text):
        if text[at].isspace() or text[at] == _IMPLIED:
            spaced |= text[at].isspace()
            at += 1
            continue
        after_value = previous is not None and previous.type in _ENDS_VALUE
        innermost, commas_separate = brackets[-1] if brackets else ("", False)
        if word := _read_word(text, at, names, any_name):
            tokens, at = word
        elif text[at] == "." and previous and previous.type in _DOT_MULTIPLIES:
            if text[at + 1 : at + 2].isdecimal():
                raise UnreadableError(_AMBIGUOUS_DOT)
            tokens, at = [Token("TIMES", ".")], at + 1
        elif number := _read_number(text, at, commas_separate):
            if previous is not None and previous.type == "NUMBER":
                raise UnreadableError(
                    "Two numbers stand side by side: put `*` between them, "
                    "or use a decimal point and no thousands separator."
                )
            tokens, at = [Token("NUMBER", number[0].replace(",", "."))], number.end()
        elif sign := _SIGN.match(text, at):
            kind = _SIGN_TOKENS[sign[0]]
            if kind == "BAR_OPEN" and innermost == "|" and after_value:
                kind = "BAR_CLOSE"
            if kind in ("OPEN", "BAR_OPEN"):
                contents = _bracket_contents(text[at:]) or ""
                brackets.append((sign[0], _commas_separate(previous, contents)))
            elif kind in ("CLOSE", "BAR_CLOSE"):
                if not brackets:
                    raise UnreadableError("A bracket closes that was never opened.")
                brackets.pop()
            if len(brackets) > MAX_NESTING:
                raise UnreadableError(f"Brackets nest more than {MAX_NESTING} deep.")
            tokens, at = [Token(kind, sign[0])], sign.end()
        else:
            raise _stray(text[at])
        for token in tokens:
            if (
                previous
                and previous.type in _ENDS_VALUE
                and token.type in _STARTS_VALUE
            ):
                yield Token("TIMES" if spaced else "TOUCH", "*")
            yield token
            previous, spaced = token, False
    if brackets:
        raise UnreadableError("A bracket is opened and never closed.")
