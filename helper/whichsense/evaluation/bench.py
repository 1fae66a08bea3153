"""The three dictionaries that measurements use, kept apart from the reader's own."""

import gzip
import json
import tempfile
from pathlib import Path

from whichsense.corpora.document import need, part_of
from whichsense.dictionaries.library import Library
from whichsense.dictionaries.store import Dictionary
from whichsense.engine import Whichsense
from whichsense.language.text import fold
from whichsense.paths import data_folder

WORDNET = ("wordnet",)
WIKTIONARY = ("wiktionary",)
THREE = ("wordnet", "wiktionary", "gcide")
# With every example, as a source of sentences. Lookups use the copy without the held-out words' examples.
WHOLE_WIKTIONARY = "wiktionary-whole"


class Bench:
    """Compiles each dictionary on first use. Delete the folder `evaluation` to start afresh."""

    def __init__(self, data: Path) -> None:
        self.data = data
        self.home = data_folder(data_folder() / "evaluation")
        self._library = Library(self.home)

    def dictionary(self, name: str) -> Dictionary:
        self._library.set_up()
        if name not in self._library.installed():
            self._add(name)
        return self._library.open([name])[0]

    def engine(self, names: tuple[str, ...], *, merge: bool, ranker: str | None = None) -> Whichsense:
        for name in names:
            self.dictionary(name)
        return Whichsense(self.home, dictionaries=names, merge=merge, ranker=ranker)

    def _add(self, name: str) -> None:
        if name == "gcide":
            # Only where the system has no complete GCIDE of its own.
            archive = max(self.data.glob("gcide-*.tar.xz"), default=self.data / "gcide-0.54.tar.xz")
            self._library.add(need(self.data, archive.name), name)
            return
        dump = need(self.data, "wiktionary/english.jsonl.gz")
        with tempfile.TemporaryDirectory() as scratch:
            self._library.add(dump if name == WHOLE_WIKTIONARY else _stripped(dump, Path(scratch)), name)


def _stripped(dump: Path, folder: Path) -> Path:
    path = folder / "english.jsonl"
    with gzip.open(dump, "rt", encoding="utf-8") as source, path.open("w", encoding="utf-8") as copy:
        for record in map(json.loads, source):
            if part_of(fold(record.get("word", ""))) != "train":
                for sense in record.get("senses", []):
                    sense.pop("examples", None)
            print(json.dumps(record), file=copy)
    return path
