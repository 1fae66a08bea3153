"""One small network that puts a word in its sentence, and any definition, in the same space."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from whichsense.dictionaries.entry import Sense
from whichsense.errors import WhichsenseError
from whichsense.language.context import Context
from whichsense.parallel import THREADS, in_order
from whichsense.paths import MODELS
from whichsense.ranking.encoder_input import PAD, describe, frame_context, frame_definition
from whichsense.vectors import Vectors

FORMAT = 1
# Small batches side by side beat one large one: less of them is padding, and no core waits for another.
_BATCH = 4

_Row = tuple[list[int], slice]


class Encoder:
    """Safe under threads."""

    def __init__(self, folder: Path) -> None:
        try:
            about = json.loads((folder / "encoder.json").read_text(encoding="utf-8"))
        except OSError as error:
            raise WhichsenseError("no_model", f"Cannot read the encoder: {error}. Install again.") from error
        if about["format"] != FORMAT:
            raise WhichsenseError(
                "no_model", f"The encoder in {folder} is from another version. Install again."
            )
        self.fingerprint: str = about["sha256"]
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = THREADS
        # Spinning threads would burn CPU long after a lookup.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(
            folder / "encoder.onnx",
            options,
            providers=["CPUExecutionProvider"],
            # The fused operator takes five times as long as its two parts.
            disabled_optimizers=["SkipLayerNormFusion"],
        )

    def contexts(self, contexts: Sequence[Context]) -> Vectors:
        framed = [
            frame_context(self._ids(context.before), self._ids(context.word), self._ids(context.after))
            for context in contexts
        ]
        return self._run(framed)

    def senses(self, senses: Sequence[Sense]) -> Vectors:
        return self.texts([describe(sense) for sense in senses])

    def texts(self, texts: Sequence[str]) -> Vectors:
        return self._run([(frame_definition(self._ids(text)), slice(0)) for text in texts])

    def _ids(self, text: str) -> list[int]:
        ids: list[int] = self._tokenizer.encode(text, add_special_tokens=False).ids
        return ids

    def _run(self, rows: Sequence[_Row]) -> Vectors:
        if len(rows) == 1:
            return self._pass(rows)
        order = sorted(range(len(rows)), key=lambda row: -len(rows[row][0]))
        batches = ([rows[row] for row in order[at : at + _BATCH]] for at in range(0, len(rows), _BATCH))
        return np.concatenate(list(in_order(self._pass, batches)))[np.argsort(order)]

    def _pass(self, batch: Sequence[_Row]) -> Vectors:
        """The longest row comes first."""
        ids = np.full((len(batch), len(batch[0][0])), PAD, dtype=np.int64)
        marks = np.zeros_like(ids)
        for place, (tokens, word) in enumerate(batch):
            ids[place, : len(tokens)] = tokens
            marks[place, word] = 1
        vectors: Vectors = self._session.run(None, {"ids": ids, "marks": marks})[0]
        return vectors


@cache
def shipped_encoder() -> Encoder:
    return Encoder(MODELS / "encoder")
