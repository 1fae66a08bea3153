"""Subscripts, superscripts and TeX as plain text that still reads right: 10³, not 103."""

import re
from html.entities import html5

_RAISED = dict(zip("0123456789+-−=()ni", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿⁱ", strict=True))
_LOWERED = dict(zip("0123456789+-−=()aeoxhklmnpstij", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₒₓₕₖₗₘₙₚₛₜᵢⱼ", strict=True))
_ORDINAL_ENDINGS = ("st", "nd", "rd", "th")

_SYMBOLS = {"to": "→", "infty": "∞", "sqrt": "√", "cdot": "·", "land": "∧", "lor": "∨", "neg": "¬"}
_SYMBOLS |= {"partial": "∂", "circ": "∘", "dots": "…", "ldots": "…", "cdots": "…", "neq": "≠", "quad": " "}
_STYLE = re.compile(r"math\w+|text\w*|operatorname|left|right|[Bb]igg?|\w+style|vec|bar|hat|overline|mbox")
_COMMAND = re.compile(r"\\([A-Za-z]+|[^{}])")
_FRACTION = re.compile(r"\\[dt]?frac ?\{([^{}]*)\} ?\{([^{}]*)\}")
_SCRIPT = re.compile(r"([\^_])(?:\{([^{}]*)\}|([^\s{}]))")
_BRACE = re.compile(r"(?<!\\)[{}]|\\(?=[{}])")


def superscript(text: str) -> str:
    return text if text in _ORDINAL_ENDINGS else _script(text, _RAISED, "^")


def subscript(text: str) -> str:
    return _script(text, _LOWERED, "_")


def from_tex(tex: str) -> str:
    """Enough for the short formulas in definitions. An unknown command keeps its name, as in "sin"."""
    text = _FRACTION.sub(lambda found: f"{_grouped(found[1])}/{_grouped(found[2])}", tex)
    text = _COMMAND.sub(_symbol, text)
    text = _SCRIPT.sub(
        lambda found: (superscript if found[1] == "^" else subscript)(found[2] or found[3] or ""), text
    )
    return _BRACE.sub("", text)


def _script(text: str, letters: dict[str, str], mark: str) -> str:
    if all(letter in letters for letter in text):
        return "".join(letters[letter] for letter in text)
    return mark + _grouped(text) if any(map(str.isalnum, text)) else text


def _grouped(text: str) -> str:
    return text if text.isalnum() else f"({text})"


def _symbol(command: re.Match[str]) -> str:
    name = command[1]
    if not name.isalpha():
        return " "
    # HTML took most of its names for symbols from TeX.
    return "" if _STYLE.fullmatch(name) else _SYMBOLS.get(name) or html5.get(f"{name};", f" {name} ")
