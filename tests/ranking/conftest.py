import re
import shutil

import pytest

from whichsense import LookupRequest, Whichsense


@pytest.fixture(scope="session")
def wordnet_engine(compiled_home, tmp_path_factory):
    with Whichsense(shutil.copytree(compiled_home, tmp_path_factory.mktemp("ranking") / "home")) as engine:
        yield engine


@pytest.fixture(scope="session")
def marked():
    """Makes the request for a sentence with its hovered word in [brackets]."""

    def request(sentence, **fields):
        before, word, after = re.split(r"[\[\]]", sentence)
        return LookupRequest(before=before, word=word, after=after, **fields)

    return request


@pytest.fixture
def add_glossary(tmp_path):
    def add(engine, name, *rows):
        path = tmp_path / f"{name}.tsv"
        path.write_text("\n".join(["word\tpos\tdefinition", *map("\t".join, rows)]), encoding="utf-8")
        engine.library.add(path, name)

    return add
