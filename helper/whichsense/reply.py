"""From ranked cards to the meanings that a reader sees."""

from whichsense.dictionaries.entry import Sense
from whichsense.messages import Meaning, Source, Translation
from whichsense.senses.card import Card

_MOST_EXAMPLES = 3
_MOST_SYNONYMS = 8
_LONGEST_EXAMPLE = 160


def meaning(card: Card, probability: float, clues: tuple[str, ...]) -> Meaning:
    synonyms = dict.fromkeys(synonym for sense in card.senses for synonym in sense.synonyms)
    return Meaning(
        lemma=card.lead.lemma,
        pos=card.pos,
        definition=card.lead.definition,
        probability=probability,
        example=_example(card),
        labels=_labels(card.lead),
        synonyms=tuple(synonyms)[:_MOST_SYNONYMS],
        pronunciation=next((sense.pronunciation for sense in card.senses if sense.pronunciation), ""),
        sources=tuple(
            Source(
                sense.dictionary, sense.id, sense.definition, _labels(sense), sense.examples[:_MOST_EXAMPLES]
            )
            for sense in card.senses
        ),
        clues=clues,
    )


def translation(sense: Sense) -> Translation:
    return Translation(sense.dictionary, sense.lemma, sense.pos, sense.definition)


def _labels(sense: Sense) -> tuple[str, ...]:
    return (*sense.topics, *sense.labels)


def _example(card: Card) -> str:
    """The first short example that has the word in it: WordNet's often show a synonym instead."""
    stem = card.lead.lemma.casefold().split(" ")[0]
    stem = stem[: max(3, len(stem) - 1)]
    examples = (example for sense in card.senses for example in sense.examples)
    return min(
        examples, key=lambda text: (stem not in text.casefold(), len(text) > _LONGEST_EXAMPLE), default=""
    )
