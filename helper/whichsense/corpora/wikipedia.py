"""A folder of Wikipedia articles as JSON lines: text with no tags."""

import gzip
import json
from collections.abc import Iterator
from pathlib import Path

from whichsense.corpora.document import Document, need


def read(data: Path) -> Iterator[Document]:
    for path in sorted(need(data, "wikipedia-en").glob("*.jsonl.gz")):
        with gzip.open(path, "rt", encoding="utf-8") as file:
            for article in map(json.loads, file):
                yield Document(article["title"], article["text"])
