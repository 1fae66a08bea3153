"""The network, for the teacher and the student alike."""

from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import normalize
from transformers import AutoModel

from whichsense.ranking.encoder_input import PAD, SIDE_TOKENS, WORD_TOKENS

_ROW = 2 * SIDE_TOKENS + WORD_TOKENS + 2


class Encoded(NamedTuple):
    vectors: Tensor
    """For each text, the unit mean of its marked tokens' vectors, or of all where none is marked."""
    tokens: Tensor
    """Every token's vector, text after text."""


class Network(torch.nn.Module):
    """A BERT whose second segment embedding marks the hovered word."""

    def __init__(self, base: str | Path) -> None:
        super().__init__()
        self.bert = AutoModel.from_pretrained(
            base,
            add_pooling_layer=False,
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
            dtype=torch.float32,
        )
        # Where a cosine turns from "invalid" to "valid". Only training reads it.
        self.bias = torch.nn.Parameter(torch.tensor(0.0))

    def forward(self, ids: Tensor, marks: Tensor) -> Encoded:
        present = ids != PAD
        text, position = present.nonzero(as_tuple=True)
        # Several texts share a row, unseen by each other, so that no time goes on padding.
        starts, rows = _pack(present.sum(dim=1).tolist())
        slot = text.new_tensor(starts)[text] + position

        def packed(values: Tensor) -> Tensor:
            return text.new_zeros(rows * _ROW).index_put((slot,), values.long()).view(rows, _ROW)

        states = self.bert.embeddings(
            input_ids=packed(ids[present]),
            token_type_ids=packed(marks[present]),
            position_ids=packed(position),
        )
        owner = packed(text + 1)
        unseen = (owner[:, None, :, None] != owner[:, None, None, :]).to(states.dtype) * -1e4
        for layer in self.bert.encoder.layer:
            states = layer(states, unseen)
        tokens = states.flatten(0, 1).index_select(0, slot)
        return Encoded(pool(tokens, ids, marks), tokens)


def pool(tokens: Tensor, ids: Tensor, marks: Tensor) -> Tensor:
    present = ids != PAD
    is_read = ((marks > 0) | (marks.sum(dim=1, keepdim=True) == 0))[present]
    read = tokens[is_read].float()
    totals = read.new_zeros(len(ids), read.shape[1]).index_add(0, present.nonzero()[is_read, 0], read)
    return normalize(totals, dim=-1)


def _pack(lengths: list[int]) -> tuple[list[int], int]:
    """Where each text starts, counting through the rows, and how many rows there are."""
    starts, rows = [0] * len(lengths), 0
    gaps: list[list[int]] = [[] for _ in range(_ROW + 1)]
    for text in sorted(range(len(lengths)), key=lambda text: -lengths[text]):
        room = next((room for room in range(lengths[text], _ROW) if gaps[room]), _ROW)
        if room == _ROW:
            gaps[room].append(rows * _ROW)
            rows += 1
        starts[text] = gaps[room].pop()
        gaps[room - lengths[text]].append(starts[text] + lengths[text])
    return starts, rows
