"""Cutting the one sentence to keep out of the text around a word."""

import re

# Characters kept on each side of the word, where the sentence runs on.
REACH = 300

_END = re.compile(r"""(?<!\S)(?P<last>\S+?)[.!?]["'”’)\]]* (?=["'“‘(\[]?(?P<next>\w))""")
_ABBREVIATION = re.compile(
    r"\W*([A-Z]|(\w\.)+\w|Mrs?|Ms|Dr|Prof|St|Mt|Gen|Rev|Fig|fig|Eq|No|Vol|vol|pp?|vs|cf|al|approx)"
)
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u00ad\u202a-\u202e\u2066-\u2069]")


def one_line(text: str) -> str:
    """With single spaces, and nothing that a terminal or a file format would obey."""
    return re.sub(" +", " ", _CONTROLS.sub("", re.sub(r"\s", " ", re.sub(r"(?<=\w-)\n", "", text))))


def sentence_around(before: str, word: str, after: str) -> tuple[str, str, str]:
    """The same three parts, without the neighbouring sentences."""
    # Each side is cleaned with a letter in the word's place, so that a hyphen at a line end is seen whole.
    before, after = one_line(f"{before}x")[:-1], one_line(f"x{after}")[1:]
    word = one_line(word).strip()
    if len(before) > REACH:
        before = "… " + before[-REACH:].partition(" ")[2]
    if len(after) > REACH:
        after = after[:REACH].rpartition(" ")[0] + " …"
    text = before + word + after
    starts = [end.end() for end in _END.finditer(text) if _ends_sentence(end)]
    first = max((start for start in starts if start <= len(before)), default=0)
    last = min((start for start in starts if start > len(before + word)), default=len(text))
    return before[first:].lstrip(), word, text[len(before + word) : last].rstrip()


def _ends_sentence(end: re.Match[str]) -> bool:
    return not end["next"].islower() and not _ABBREVIATION.fullmatch(end["last"])
