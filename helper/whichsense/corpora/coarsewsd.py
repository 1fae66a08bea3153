"""CoarseWSD: nouns with clearly different meanings, in Wikipedia sentences."""

import csv
import json
from collections.abc import Iterator
from pathlib import Path

from whichsense.corpora.document import Document, Token, join, need


def read(data: Path, part: str) -> Iterator[Document]:
    """One document a sentence, named for its noun. Classes with no WordNet sense are left out."""
    folder = need(data, "coarsewsd")
    with (folder / "wn_mappings.tsv").open(encoding="utf-8", newline="") as file:
        mappings = list(csv.DictReader(file, delimiter="\t"))
    keys = {row["sense"]: row["sensekey"] for row in mappings}
    for noun in dict.fromkeys(row["word"] for row in mappings):
        classes = json.loads((folder / noun / "classes_map.txt").read_text(encoding="utf-8"))
        sentences = (folder / noun / f"{part}.data.txt").read_text(encoding="utf-8").split("\n")
        answers = (folder / noun / f"{part}.gold.txt").read_text(encoding="utf-8").split()
        for line, answer in zip(filter(None, sentences), answers, strict=True):
            if key := keys.get(classes[answer]):
                target, text = line.split("\t")
                words = enumerate(text.split(" "))
                yield join(noun, (Token(word, (key,) if at == int(target) else ()) for at, word in words))
