import itertools
import threading

import pytest

from whichsense.parallel import in_order


def test_results_keep_the_order_of_their_items():
    assert list(in_order(lambda number: sum(range(number)), range(3_000, 0, -7))) == [
        sum(range(number)) for number in range(3_000, 0, -7)
    ]


def test_a_result_does_not_wait_for_the_next_item():
    answered = threading.Event()

    def items():
        yield 1
        yield answered.wait(30)

    results = in_order(str, items())
    assert next(results) == "1"
    answered.set()
    assert list(results) == ["True"]


def test_an_endless_stream_is_read_only_a_little_ahead():
    numbers = itertools.count()
    assert list(itertools.islice(in_order(abs, numbers), 5)) == [0, 1, 2, 3, 4]
    assert next(numbers) < 20


def test_a_failing_source_raises_after_the_results_before_it():
    results = in_order(abs, (1 // number for number in (1, 0)))
    assert next(results) == 1
    with pytest.raises(ZeroDivisionError):
        next(results)
