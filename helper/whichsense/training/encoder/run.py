"""From public data to the shipped encoder. Each stage that `work` already holds is skipped."""

from pathlib import Path
from typing import Any

from tokenizers import Tokenizer

from whichsense.evaluation.bench import WHOLE_WIKTIONARY, Bench
from whichsense.paths import MODELS, data_folder
from whichsense.training._sources import BASE_MODEL
from whichsense.training.encoder.distil import Recipe, distil
from whichsense.training.encoder.export import export
from whichsense.training.encoder.lessons import FORMAT, Lessons
from whichsense.training.encoder.prepare import prepare


def train(data: Path, work: Path | None, **changes: Any) -> None:
    recipe = Recipe(**changes)
    work = work or data_folder() / "training"
    work.mkdir(parents=True, exist_ok=True)
    tokenizer = Tokenizer.from_pretrained(BASE_MODEL)
    tokenizer.no_padding()
    tokenizer.no_truncation()
    lessons = work / f"lessons-{FORMAT}.npz.xz"
    if not lessons.exists():
        bench = Bench(data)
        wordnet, wiktionary = bench.dictionary("wordnet"), bench.dictionary(WHOLE_WIKTIONARY)
        prepare(data, wordnet, wiktionary, tokenizer).save(lessons)
    student = distil(Lessons.load(lessons), recipe, work)
    student.bert.save_pretrained(work / "trained")
    export(student, tokenizer, MODELS / "encoder")
