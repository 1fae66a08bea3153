"""A word with the text around it, tokenised once."""

import json
import re
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from whichsense.language.text import clean, fold
from whichsense.paths import MODELS

FUNCTION_WORDS = frozenset(json.loads((MODELS / "function_words.json").read_text(encoding="utf-8")))

# Enough for the widest window that any evidence reads: twenty content words.
REACH = 400
_HALF_WEIGHT_AT = 6

WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
# A hyphen between letters separates words like a space; any other mark is a token.
_TOKEN = re.compile(rf"{WORD.pattern}|(?<!\w)-|-(?!\w)|[^\w\s-]")
_SENTENCE_START = re.compile(r"(^|[.!?:\n])\W*$")


def tokens(text: str) -> list[str]:
    """The words of a text as keys, and its punctuation marks."""
    return [
        token if token.isascii() or not is_word(token) else fold(token)
        for token in _TOKEN.findall(clean(text).lower())
    ]


def is_word(token: str) -> bool:
    return token[:1].isalnum()


def is_content_word(token: str) -> bool:
    return token[:1].isalpha() and len(token) > 1 and token not in FUNCTION_WORDS


def content_words(text: str) -> list[str]:
    return [token for token in tokens(text) if is_content_word(token)]


@dataclass(frozen=True)
class Context:
    """Cleaned text: build it with `around`."""

    before: str
    word: str
    after: str

    @classmethod
    def around(cls, before: str, word: str, after: str) -> Context:
        # Layout can leave long runs of white space, which must not use up the reach.
        near_before = re.sub(r"\s{2,}", _one_space, before[-8 * REACH :])[-REACH:]
        near_after = re.sub(r"\s{2,}", _one_space, after[: 8 * REACH])[:REACH]
        return cls(clean(near_before), clean(word).strip(), clean(near_after))

    @cached_property
    def left(self) -> list[str]:
        """Tokens before the word, in reading order."""
        return tokens(f"{self.before}x")[:-1] if self.before.endswith("-") else tokens(self.before)

    @cached_property
    def right(self) -> list[str]:
        return tokens(f"x{self.after}")[1:] if self.after.startswith("-") else tokens(self.after)

    @cached_property
    def nearby(self) -> dict[str, float]:
        """The content words around, weighing less with distance."""
        weights: dict[str, float] = {}
        for side in (reversed(self.left), self.right):
            for distance, word in enumerate(filter(is_content_word, side)):
                weights[word] = max(weights.get(word, 0), 1 / (1 + distance / _HALF_WEIGHT_AT))
        return weights

    def window(self, reach: int) -> tuple[list[str], list[str]]:
        """Up to `reach` content words to the left and to the right, nearest first."""
        left, right = (
            list(islice(filter(is_content_word, side), reach)) for side in (self.left[::-1], self.right)
        )
        return left, right

    @property
    def starts_sentence(self) -> bool:
        return _SENTENCE_START.search(self.before[-12:]) is not None


def _one_space(run: re.Match[str]) -> str:
    return "\n" if "\n" in run.group() else " "
