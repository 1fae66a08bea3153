"""What the encoder reads. Training and serving share it, so that they cannot drift apart."""

from collections.abc import Sequence

from whichsense.dictionaries.entry import Sense

PAD, CLS, SEP = 0, 101, 102
SIDE_TOKENS = 28
WORD_TOKENS = 6
DEFINITION_TOKENS = 38
UNKNOWN_POS = "word"
# Training makes a cosine times this a log-likelihood ratio.
SCALE = 20.0

_MUTE_LABELS = frozenset(["countable", "uncountable", "not comparable", "not-comparable", "comparable"])
# Far more than fits in DEFINITION_TOKENS; spares the tokeniser a page-long entry.
_LONGEST_DESCRIPTION = 400


def describe(sense: Sense) -> str:
    """A sense as one line. Its examples stay out: they are training sentences."""
    labels = [*sense.topics[:2], *[label for label in sense.labels if label not in _MUTE_LABELS][:2]]
    parts = [f"{sense.pos or UNKNOWN_POS} {sense.lemma}:"]
    if labels:
        parts.append(f"({', '.join(labels)})")
    if sense.synonyms:
        parts.append(f"{', '.join(sense.synonyms[:3])};")
    parts.append(sense.definition.rstrip("."))
    if sense.broader:
        parts.append(f"/ {', '.join(sense.broader[:2])}")
    return " ".join(parts)[:_LONGEST_DESCRIPTION]


def frame_definition(tokens: Sequence[int]) -> list[int]:
    return [CLS, *tokens[:DEFINITION_TOKENS], SEP]


def frame_context(
    before: Sequence[int], word: Sequence[int], after: Sequence[int]
) -> tuple[list[int], slice]:
    """The token ids of a window on the word, and where the word lies in it."""
    left = [CLS, *before[-SIDE_TOKENS:]]
    middle = word[:WORD_TOKENS]
    return [*left, *middle, *after[:SIDE_TOKENS], SEP], slice(len(left), len(left) + len(middle))
