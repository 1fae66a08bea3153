"""`whichsense senses`"""

from collections.abc import Iterator

import click

from whichsense.cli.options import dictionaries_option
from whichsense.cli.terminal import print_json, printable
from whichsense.engine import Whichsense
from whichsense.messages import parse_request
from whichsense.reasons import Explained, explain


@click.command()
@click.argument("word")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@dictionaries_option
def command(word: str, as_json: bool, dictionaries: list[str] | None) -> None:
    """Show the merged senses of WORD in dictionary order, why they were joined, and their signatures."""
    request = parse_request({"word": word})
    with Whichsense(dictionaries=dictionaries) as engine:
        keys = dict.fromkeys(each.reading.key for each in engine.prepare(request).candidates)
        senses = [
            each for key in keys for each in explain(engine.shelf.cards(key), engine.signatures.lesson(key))
        ]
    if as_json:
        print_json({"word": word, "senses": senses})
    elif not senses:
        click.echo(printable(f'No dictionary has "{word}".'))
    else:
        for number, each in enumerate(senses, 1):
            click.echo("\n".join(map(printable, _describe(number, each))))


def _describe(number: int, card: Explained) -> Iterator[str]:
    yield f"{number}. {card.lemma} {card.pos}".rstrip()
    for place, source in enumerate(card.sources, 1):
        yield f"   [{place}] {source.dictionary}: {source.definition}"
    for link in card.links:
        reasons = [f"{link.chance:.0%} likely the same"]
        reasons += ["triangulated"] if link.triangulated else []
        reasons += [f"{link.pages} by pages"] if link.pages else []
        yield f"   [{link.one + 1}] and [{link.other + 1}]: {', '.join(reasons)}"
    if card.signature:
        yield f"   signature: {', '.join(card.signature)}"
    if card.rare:
        yield "   rare: no page that was read uses it"
