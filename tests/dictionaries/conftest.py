import shutil
from contextlib import closing

import pytest

from whichsense.dictionaries.library import Library
from whichsense.errors import WhichsenseError


@pytest.fixture
def library(home):
    with closing(Library(home)) as opened:
        yield opened


@pytest.fixture(scope="session")
def load(compiled_home, tmp_path_factory):
    """Imports a source and opens it. The tests share one library, which spares each a copy of WordNet."""
    with closing(Library(shutil.copytree(compiled_home, tmp_path_factory.mktemp("load") / "home"))) as shared:
        yield lambda source: shared.open([shared.add(source, "loaded")])[0]


@pytest.fixture(scope="session")
def refusal(load):
    def refuse(source):
        with pytest.raises(WhichsenseError) as raised:
            load(source)
        return raised.value

    return refuse
