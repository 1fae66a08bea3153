"""The standard all-words test sets."""

from pathlib import Path
from xml.etree import ElementTree

from whichsense.corpora.document import Document, Token, join, need


def read(data: Path, name: str) -> list[Document]:
    """`name` is ALL or one of its parts. Only semeval2007 may be tuned on."""
    gold = read_keys(need(data, f"raganato/{name}/{name}.gold.key.txt"))
    documents = []
    for text in ElementTree.parse(need(data, f"raganato/{name}/{name}.data.xml")).iter("text"):
        tokens = (
            Token(word.text or "", gold.get(word.get("id", ""), ()), word.get("id", ""))
            for sentence in text
            for word in sentence
        )
        documents.append(join(text.attrib["id"], tokens))
    return documents


def read_keys(path: Path) -> dict[str, tuple[str, ...]]:
    """A gold or a system's answer file: sense keys by item."""
    rows = (line.split() for line in path.read_text(encoding="utf-8").splitlines())
    return {row[0]: tuple(row[1:]) for row in rows if row}
