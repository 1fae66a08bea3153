"""Other ways to rank a lookup's senses, to be timed beside ours."""

from collections.abc import Callable
from dataclasses import dataclass

import nltk.wsd
import torch
from transformers import AutoModel, AutoTokenizer

from whichsense.ranking.encoder_input import SIDE_TOKENS
from whichsense.ranking.lookup import Lookup

_BERT = "google-bert/bert-base-uncased"


@dataclass(frozen=True, order=True)
class _Synset:
    text: str

    def definition(self) -> str:
        return self.text


def lesk(lookup: Lookup) -> object:
    context = lookup.context
    synsets = [_Synset(each.card.lead.definition) for each in lookup.candidates]
    return nltk.wsd.lesk([*context.left, context.word, *context.right], context.word, synsets=synsets)


def cross_encoder() -> Callable[[Lookup], object]:
    """One pass over the sentence for each definition. Training for the task would not change its cost."""
    tokenizer = AutoTokenizer.from_pretrained(_BERT)
    model = AutoModel.from_pretrained(_BERT).eval()

    def score(lookup: Lookup) -> object:
        context = lookup.context
        sentence = " ".join([*context.left[-SIDE_TOKENS:], context.word, *context.right[:SIDE_TOKENS]])
        definitions = [each.card.lead.definition for each in lookup.candidates]
        pairs = tokenizer(
            [sentence] * len(definitions), definitions, padding=True, truncation=True, return_tensors="pt"
        )
        with torch.inference_mode():
            return model(**pairs).pooler_output

    return score
