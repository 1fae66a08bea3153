"""SemCor 3.0."""

import tarfile
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from whichsense.corpora.document import Document, Token, join, need


def read(data: Path) -> list[Document]:
    """Every document, by name. Those in `brownv` have only their verbs tagged."""
    documents = []
    with tarfile.open(need(data, "semcor.tar.xz")) as archive:
        for member in archive:
            if member.name.endswith(".xml") and (file := archive.extractfile(member)):
                documents.append(join(member.name, _tokens(ElementTree.parse(file).getroot())))
    return sorted(documents, key=lambda document: document.name)


def _tokens(root: ElementTree.Element) -> Iterator[Token]:
    space = None
    for element in root.iter():
        if element.tag == "p":
            space = "\n"
        elif element.tag in ("wf", "punc") and element.text:
            # Names are tagged with a stand-in such as "person", which is no sense of theirs.
            is_tagged = "lexsn" in element.attrib and "pn" not in element.attrib
            senses = element.attrib["lexsn"].split(";") if is_tagged else []
            yield Token(
                element.text, tuple(f"{element.get('lemma')}%{sense}" for sense in senses), space=space
            )
            space = None
