"""Finding a word in a sentence, for callers who have no pointer."""

from whichsense.errors import WhichsenseError
from whichsense.language.context import WORD, Context
from whichsense.language.lexicon import Lexicon
from whichsense.language.readings import find_readings
from whichsense.language.text import clean, fold


def locate(word: str, sentence: str, lexicon: Lexicon) -> tuple[str, str, str]:
    """The text before, of and after the word's first use: as written if it is there, else in any form."""
    if not sentence.strip() or not word.strip():
        return "", word, ""
    text = clean(sentence)
    key = fold(word)
    wanted = [fold(part) for part in WORD.findall(clean(word))]
    found = list(WORD.finditer(text))
    keys = [fold(each.group()) for each in found]

    def cut(start: int, end: int) -> tuple[str, str, str]:
        return text[:start], text[start:end], text[end:]

    # "C++" and "U.S." are more than their letters.
    if not WORD.fullmatch(key.replace(" ", "")) and (start := text.find(clean(word).strip())) >= 0:
        return cut(start, start + len(clean(word).strip()))
    for at in range(len(found) if wanted else 0):
        if keys[at : at + len(wanted)] == wanted:
            return cut(found[at].start(), found[at + len(wanted) - 1].end())
    for each, written in zip(found, keys, strict=True):
        forms = {written, *(base for base, _ in lexicon.bases(written))}
        if forms.intersection(wanted):
            parts = cut(*each.span())
            if len(wanted) == 1 or any(
                one.key == key for one in find_readings(Context.around(*parts), lexicon)
            ):
                return parts
    raise WhichsenseError(
        "word_not_in_sentence",
        f"{word!r} is not in that sentence. Spell it as it is there, or give the word alone.",
    )
