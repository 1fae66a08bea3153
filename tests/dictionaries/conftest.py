from contextlib import closing

import pytest

from whichsense.dictionaries.library import Library
from whichsense.errors import WhichsenseError


@pytest.fixture
def library(home):
    with closing(Library(home)) as opened:
        yield opened


@pytest.fixture(scope="session")
def refusal(load):
    def refuse(source):
        with pytest.raises(WhichsenseError) as raised:
            load(source)
        return raised.value

    return refuse
