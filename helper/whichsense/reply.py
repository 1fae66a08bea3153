"""From ranked cards to the meanings that a reader sees."""

from whichsense.dictionaries.entry import Sense
from whichsense.messages import Meaning, Source, Translation
from whichsense.senses import register
from whichsense.senses.card import Card

_MOST_EXAMPLES = 3
_MOST_SYNONYMS = 8
_LONGEST_EXAMPLE = 160


def meaning(
    card: Card, preferred: frozenset[str], probability: float, clues: tuple[str, ...], correction: int | None
) -> Meaning:
    senses = sorted(card.senses, key=lambda sense: sense.dictionary not in preferred)
    lead = senses[0]
    # A learner must hear that a word offends, whichever dictionary says so.
    warnings = (label for sense in senses for label in sense.labels if label in register.OFFENSIVE)
    synonyms = dict.fromkeys(synonym for sense in card.senses for synonym in sense.synonyms)
    return Meaning(
        lemma=lead.lemma,
        pos=card.pos,
        definition=lead.definition,
        probability=probability,
        example=_example(senses),
        labels=tuple(dict.fromkeys([*_labels(lead), *warnings])),
        synonyms=tuple(synonyms)[:_MOST_SYNONYMS],
        pronunciation=next((sense.pronunciation for sense in card.senses if sense.pronunciation), ""),
        sources=tuple(map(source, senses)),
        clues=clues,
        related=card.learned.related(senses) if card.learned else (),
        rare=card.learned.is_rare(senses) if card.learned else False,
        correction=correction,
    )


def source(sense: Sense) -> Source:
    return Source(
        sense.dictionary, sense.id, sense.definition, _labels(sense), sense.examples[:_MOST_EXAMPLES]
    )


def translation(sense: Sense) -> Translation:
    return Translation(sense.dictionary, sense.lemma, sense.pos, sense.definition)


def _labels(sense: Sense) -> tuple[str, ...]:
    # WordNet opens some definitions with their subject.
    return (
        *(topic for topic in sense.topics if not sense.definition.startswith(f"({topic})")),
        *sense.labels,
    )


def _example(senses: list[Sense]) -> str:
    """The first short example that has the word in it: WordNet's often show a synonym instead."""
    stem = senses[0].lemma.casefold().split(" ")[0]
    stem = stem[: max(3, len(stem) - 1)]
    examples = (example for sense in senses for example in sense.examples)
    return min(
        examples, key=lambda text: (stem not in text.casefold(), len(text) > _LONGEST_EXAMPLE), default=""
    )
