"""What is printed ahead of a definition: pronunciation, word class and labels."""

import re
from dataclasses import dataclass

from whichsense.dictionaries.labels import Labels, is_label, sort_tags, word_class

_PART = re.compile(
    r"""[\s,:;]*(?:
        (?P<sound>/(?:[^/\s][^/]{0,60})?/(?=[\s,;]|$)|\[[^\[\]]{0,30}[ˈˌːəɪʊæɑɒɔʌɛθðʃʒŋ][^\[\]]{0,30}\])
      | \((?P<round>[^()]{1,60})\) | \[(?P<square>[^\[\]]{1,60})\] | <(?P<angle>[^<>]{1,60})>
      | (?P<bare>(?:v\.\ ?[ti]|[a-z]{1,6})\.(?=[\s,]|$)|[A-Za-z]{1,12}(?=:\ |\ [-–—]\ ))(?:\ [-–—])?
    )""",
    re.VERBOSE,
)
_VERB_LABELS = {"vt": "transitive", "vtr": "transitive", "vi": "intransitive"}
_NOT_LETTERS = re.compile(r"[^a-z]")


@dataclass(slots=True)
class Lead:
    pos: str = ""
    pronunciation: str = ""
    labels: Labels = ()
    topics: Labels = ()
    rest: str = ""


def read_lead(text: str) -> Lead:
    lead = Lead()
    at = 0
    while (part := _PART.match(text, at)) and _take(lead, part):
        at = part.end()
    lead.rest = text[at:].lstrip(" ,:;") if at else text
    return lead


def _take(lead: Lead, part: re.Match[str]) -> bool:
    if part["sound"]:
        lead.pronunciation = lead.pronunciation or part["sound"].replace("//", "")
        return True
    tags = [tag.strip() for tag in re.split("[,;]", part[part.lastgroup or 0])]
    if not any(word_class(tag) or is_label(tag) for tag in tags):
        return False
    if part["bare"] and not part["bare"].endswith(".") and not word_class(tags[0]):
        return False
    for tag in tags:
        if pos := word_class(tag):
            lead.pos = lead.pos or pos
            tag = _VERB_LABELS.get(_NOT_LETTERS.sub("", tag), "") or (
                tag.split()[0] if "transitive" in tag else ""
            )
        labels, topics = sort_tags([tag])
        lead.labels += labels
        lead.topics += topics
    return True
