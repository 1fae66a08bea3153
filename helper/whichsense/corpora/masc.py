"""MASC, tagged with Oxford senses that map to groups of WordNet senses."""

import tarfile
from pathlib import Path
from xml.etree import ElementTree

from whichsense.corpora.document import Document, Token, join, need

_SPACES = {"NO_BREAK": "", "PARAGRAPH_BREAK": "\n"}


def oxford_groups(data: Path) -> dict[str, tuple[str, ...]]:
    """The WordNet sense keys that Oxford's lexicographers treat as one sense, by Oxford's id."""
    lines = need(data, "noad-masc/manual_map.txt").read_text(encoding="utf-8").splitlines()
    return {oxford: tuple(keys.split(",")) for oxford, keys in (line.split("\t") for line in lines)}


def read(data: Path) -> list[Document]:
    groups = oxford_groups(data)
    documents = []
    with tarfile.open(need(data, "noad-masc/masc.tar.gz")) as archive:
        for member in archive:
            if member.name.endswith(".xml") and (file := archive.extractfile(member)):
                tokens = (
                    Token(
                        word.attrib["text"],
                        groups.get(word.get("sense", ""), ()),
                        space=_SPACES.get(word.attrib["break_level"], " "),
                    )
                    for word in ElementTree.parse(file).iter("word")
                )
                documents.append(join(member.name, tokens))
    return sorted(documents, key=lambda document: document.name)
