"""Princeton's sense-tagged WordNet definitions."""

import gzip
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from whichsense.corpora.document import Document, Token, join, need


def read(data: Path) -> Iterator[Document]:
    for path in sorted(need(data, "wngt-partial").glob("*.xml.gz")):
        with gzip.open(path) as file:
            for definition in ElementTree.parse(file).iter("def"):
                yield join(definition.attrib["id"], _tokens(definition))


def _tokens(definition: ElementTree.Element) -> Iterator[Token]:
    for word in definition.iter():
        if word.tag in ("wf", "cf"):
            # A collocation's tag hangs on its first word, inside <glob>.
            keys = tuple(tag.attrib["sk"] for tag in word.iter("id") if "ignored" not in tag.attrib["sk"])
            yield Token("".join(word.itertext()).strip(), keys)
