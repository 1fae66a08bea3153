"""The network, for the teacher and the student alike."""

from pathlib import Path

import torch
from torch import Tensor
from transformers import AutoModel

from whichsense.ranking.encoder_input import PAD


class Network(torch.nn.Module):
    """A BERT whose second segment embedding marks the hovered word."""

    def __init__(self, base: str | Path, dropout: float = 0.0) -> None:
        super().__init__()
        self.bert = AutoModel.from_pretrained(
            base,
            add_pooling_layer=False,
            hidden_dropout_prob=dropout,
            attention_probs_dropout_prob=0.0,
            dtype=torch.float32,
        )
        # Where a cosine turns from "invalid" to "valid". Only training reads it.
        self.bias = torch.nn.Parameter(torch.tensor(0.0))

    def forward(self, ids: Tensor, marks: Tensor) -> Tensor:
        """The unit mean of the marked tokens' vectors, or of all of them where none is marked."""
        present = ids != PAD
        states = self.bert.embeddings(input_ids=ids, token_type_ids=marks)
        unseen = (~present)[:, None, None, :].to(states.dtype) * -1e4
        for layer in self.bert.encoder.layer:
            states = layer(states, unseen)
        weights = torch.where(marks.sum(dim=1, keepdim=True) > 0, marks, present.to(marks.dtype))
        return torch.nn.functional.normalize((states.float() * weights[..., None]).sum(dim=1), dim=-1)
