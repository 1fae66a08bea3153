"""One import, from a source to an installed dictionary. Nothing changes until its last step."""

import random
import re
from collections.abc import Iterable
from contextlib import ExitStack, closing
from pathlib import Path

from msgspec.structs import replace

from whichsense.dictionaries import catalogue
from whichsense.dictionaries.bilingual import is_bilingual
from whichsense.dictionaries.entry import About, Entry, Sense
from whichsense.dictionaries.formats import open_source
from whichsense.dictionaries.library import BUILT_IN, Library
from whichsense.dictionaries.progress import Preview, Progress, Report
from whichsense.dictionaries.readers import Contents, webster, wiktextract, wordnet
from whichsense.dictionaries.workspace import Workspace, explaining_storage, workspace
from whichsense.dictionaries.writer import Writer
from whichsense.errors import WhichsenseError

_USUAL_NAMES = {wiktextract.ABOUT: "wiktionary", webster.ABOUT: catalogue.GCIDE}
_ENDINGS = re.compile(r"(?:\.[A-Za-z][A-Za-z0-9]{1,5}){1,2}$")
_LONGEST_NAME = 64
_SAMPLE = 400
_PREVIEW = 5
_REPORT_EVERY = 2_000


def import_dictionary(library: Library, source: str | Path, name: str | None, report: Report) -> str:
    offer = catalogue.offers().get(source) if isinstance(source, str) else None
    is_own_file = not offer and source != BUILT_IN
    if name is not None:
        name = _slug(name)
    if name == BUILT_IN and source != BUILT_IN:
        raise WhichsenseError("name_taken", f"{BUILT_IN} is the built-in dictionary. Choose another name.")
    if not (name or is_own_file):
        name = _unless_taken(library, str(source), is_own_file)
    with explaining_storage(library.home), workspace(library.folder / "work") as work, ExitStack() as stack:
        if source != BUILT_IN:
            work.wordnet = stack.enter_context(closing(library.built_in()))
        about, entries = _open(library, source, offer, work, stack, report)
        usual = _USUAL_NAMES.get(about) or _slug(_ENDINGS.sub("", Path(source).absolute().name).lower())
        name = name or _unless_taken(library, usual, is_own_file)
        compiled = work.folder / "compiled"
        with closing(Writer(compiled)) as writer:
            sample, preview = _copy(entries, writer, name, work, report)
            if not sample:
                message = (
                    f"No definitions were found in {Path(source).name}. Check that it is the right file."
                )
                raise WhichsenseError("empty_dictionary", message)
            summary = writer.finish(_judged(about, sample, work), is_own_file)
        library.install(name, compiled, summary)
    report(Progress(name, "done", 1, summary.words, summary.senses, preview))
    return name


def _open(
    library: Library,
    source: str | Path,
    offer: catalogue.Offer | None,
    work: Workspace,
    stack: ExitStack,
    report: Report,
) -> Contents:
    if source == BUILT_IN:
        return wordnet.read(wordnet.locate(), work)
    if offer and offer.origin == "download":
        from whichsense.dictionaries.download import downloaded

        path = stack.enter_context(downloaded(offer, library.folder / "downloads", report))
    else:
        path = Path(offer.address if offer else source).expanduser().absolute()
    if not (path.is_file() or path.is_dir()):
        names = ", ".join(catalogue.offers())
        raise WhichsenseError(
            "not_found", f"{source} is not a file, nor in the catalogue, which has: {names}."
        )
    about, entries = open_source(path, work)
    return (replace(about, licence=offer.licence) if offer and not about.licence else about), entries


def _copy(
    entries: Iterable[Entry], writer: Writer, name: str, work: Workspace, report: Report
) -> tuple[list[Sense], tuple[Preview, ...]]:
    """Returns a fair sample of the senses, and the first few."""
    sample: list[Sense] = []
    preview: tuple[Preview, ...] = ()
    chance = random.Random(0)
    report(Progress(name, "reading"))
    for count, entry in enumerate(entries, 1):
        before = writer.senses
        writer.add(entry)
        if isinstance(entry, Sense) and writer.senses > before:
            if len(preview) < _PREVIEW:
                preview += (Preview(entry.lemma, entry.pos, entry.definition[:300]),)
            if len(sample) < _SAMPLE:
                sample.append(entry)
            elif (place := int(chance.random() * writer.senses)) < _SAMPLE:
                sample[place] = entry
        if count % _REPORT_EVERY == 0:
            report(Progress(name, "reading", work.fraction, writer.words, writer.senses, preview))
    return sample, preview


def _judged(about: About, sample: list[Sense], work: Workspace) -> About:
    if about.bilingual is None and work.wordnet:
        return replace(about, bilingual=is_bilingual(about.title, sample, work.wordnet))
    return about


def _slug(name: str) -> str:
    """Names go in addresses, file names and lists with commas."""
    slug = re.sub(r"\W+", "-", name).strip("-")[:_LONGEST_NAME]
    if not slug:
        raise WhichsenseError(
            "bad_name", f"{name!r} cannot name a dictionary. Give a name with letters or digits."
        )
    return slug


def _unless_taken(library: Library, name: str, is_own_file: bool) -> str:
    """The catalogue's dictionaries are updated freely; anything else is replaced only when named."""
    installed = library.installed().get(name)
    if installed and (is_own_file or installed.summary.imported):
        raise WhichsenseError(
            "name_taken",
            f"A dictionary named {name} is already installed. Give the name {name} to replace it, "
            "or another name to keep both.",
        )
    return name
