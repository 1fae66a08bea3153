"""How far an import has come."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal

from msgspec import Struct


class Preview(Struct, frozen=True):
    lemma: str
    pos: str
    definition: str


class Progress(Struct, frozen=True):
    name: str
    state: Literal["downloading", "reading", "done"]
    progress: float | None = None
    """From 0 to 1 within the state; None where the end is not known."""
    words: int = 0
    senses: int = 0
    preview: tuple[Preview, ...] = ()


Report = Callable[[Progress], None]


@contextmanager
def terminal_bar() -> Iterator[Report]:
    """Draws progress on standard error, if that is a terminal."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda _: None
        return
    from tqdm import tqdm

    with tqdm(total=1.0, leave=False, bar_format="{l_bar}{bar}| {elapsed}{postfix}") as bar:

        def draw(step: Progress) -> None:
            bar.set_description(f"{step.state.capitalize()} {step.name}", refresh=False)
            bar.set_postfix_str(f"{step.senses:,} senses" if step.senses else "", refresh=False)
            bar.n = step.progress or 0
            bar.refresh()

        yield draw
