"""One import, from a source to an installed dictionary."""

from contextlib import closing
from pathlib import Path

from whichsense.dictionaries.library import BUILT_IN, Library
from whichsense.dictionaries.progress import Report
from whichsense.dictionaries.readers import wiktextract, wordnet
from whichsense.dictionaries.workspace import workspace
from whichsense.dictionaries.writer import Writer


def import_dictionary(library: Library, source: str | Path, name: str | None, report: Report) -> str:
    name = name or Path(source).stem
    with workspace(library.folder / "work") as work, closing(Writer(work.folder / "compiled")) as writer:
        if source == BUILT_IN:
            about, entries = wordnet.read(wordnet.locate(), work)
        else:
            about, entries = wiktextract.read(Path(source), work)
        for entry in entries:
            writer.add(entry)
        library.install(name, work.folder / "compiled", writer.finish(about, source != BUILT_IN))
    return name
