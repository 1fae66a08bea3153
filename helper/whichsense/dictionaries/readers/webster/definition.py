"""One printed sense, taken apart into definition, labels and examples."""

import re
from dataclasses import dataclass

from whichsense.dictionaries.labels import Labels, scan_subjects, scan_usage

_LEAD = re.compile(
    r"""[\s,.:;]*(?:\((?P<field>[A-Z][^()]{1,45}|[a-z. ]{3,25})\)|\[(?P<mark>[^\[\]]*)\]
      |(?P<word>pl\.|sing\.|Fig\.:?|Figuratively[:,]|(?:Hence|Specif(?:ically|\.)|Esp(?:ecially|\.)|Also)[:,]+
      |Hence(?=\ \()))""",
    re.VERBOSE,
)
_BRACKETED = re.compile(r" ?\[([^\[\]]*)(?:\]|$)")
# Webster's quotations follow a finished sentence; other quotation marks are part of the definition.
_QUOTED = re.compile(
    r'(?:(?<=[.\]?!])|(?<=[.?!]")|(?= "[^"]*" --[A-Z])) "([^"]{6,})"(?=[.,]?(?: --| "|$))\.?'
)
_TIGHT_QUOTE = re.compile(r'(?<=[a-z]\.)(?="[A-Z])')
_AUTHOR = re.compile(r'(?:^|(?<=[\s."]))-- ?(?=[A-Z0-9(])(?<!; -- )(?<!, -- )[^"]{1,70}?(?=$| "| --)')
_REFERENCE = re.compile(
    r"(?:^|(?<=[.;)\"]) | (?=See (?:under|Illust|\{)))(?:-- )?"
    r"(?:(?:Also )?See|^Under (?=\{)|Antonyms?:|Cf\.|Compare|see (?=under|\{|also))"
    r"(?:[^.]|\.(?! [A-Z\"])|(?<=Illust)\.)*\.?"
)
_SAME_AS = re.compile(
    r"(?:See|(?:The s|S)ame as|(?:An? )?(?:obs\. |old |variant )(?:form |spelling )?of) (?:\d\w\w? )?"
    r"\{([^{}]+)\}(?![^.]{0,3}under)[^A-Z]{0,24}$"
)
_ASIDE = re.compile(r" ?\((?:(?:See|Cf\.) [^()]*| *)\)|\]|(?<=[a-z}]{2})[¹²³⁴](?![²³])|(?<=\() ?-- ?")
_DANGLING = re.compile(
    r"(?<=[.;]) (?:Specif(?:ically)?|Esp(?:ecially)?|[Hh]ence|[Aa]lso|[Ee]specially|as)[ .,:;]*$"
)
_CLAUSE = re.compile(
    r"(?<=[;:]) (?=as,? |e\.g\.)|(?<=;) |(?<=[a-z)]{2}\.) (?=[A-Z])"
    r"|(?<!such)(?<!, or)(?<! as) (?=as, (?!or |and ))"
)
_AS = re.compile(r"(?:as,|as(?= (?:an?|the|to) )|e\.g\.,?) ?")
_DASH = re.compile(r"([;,.:]) ?-- ?| ?-- ?")
_LOOSE_MARK = re.compile(r" (?=[,;.](?: |$))")


@dataclass
class Definition:
    text: str
    labels: Labels
    topics: Labels
    examples: list[str]
    same_as: str
    """The headword that it merely refers to, if it does."""


def read_definition(text: str, headword: str) -> Definition:
    labels: Labels = ()
    topics: Labels = ()
    while lead := _LEAD.match(text):
        text = text[lead.end() :]
        if lead["field"]:
            labels += scan_usage(lead["field"])
            topics += scan_subjects(lead["field"], trusting=not scan_usage(lead["field"]))
        else:
            labels += scan_usage(lead["mark"] or lead["word"] or "")
    for mark in _BRACKETED.findall(text):
        labels += scan_usage(mark)
    text = _ASIDE.sub("", _BRACKETED.sub("", text))
    text = _TIGHT_QUOTE.sub(" ", text)
    quotations = _QUOTED.findall(text)
    text = without_author(_QUOTED.sub("", text)).lstrip(" ,.:;")
    same_as = _SAME_AS.match(text)
    text, examples = _take_examples(_unbraced(_REFERENCE.sub("", text)), headword)
    return Definition(
        _finished(text),
        labels,
        topics,
        examples + list(map(_unbraced, quotations)),
        same_as[1] if same_as else "",
    )


def without_author(text: str) -> str:
    return _AUTHOR.sub("", text).strip() if "--" in text else text.strip()


def _unbraced(text: str) -> str:
    return text.replace("{", "").replace("}", "")


def _take_examples(text: str, headword: str) -> tuple[str, list[str]]:
    """Examples open with "as," and go on for as long as the clauses use the headword."""
    stem = headword.lower()[: max(3, len(headword) - 2)]
    kept: list[str] = []
    examples = []
    listing = False
    for clause in _CLAUSE.split(text):
        opening = _AS.match(clause) if kept else None
        uses_headword = stem in clause.lower() and not clause.startswith(("--", "hence", "also"))
        follows_mark = clause.startswith("as,") and bool(kept) and kept[-1].endswith((";", ":"))
        if opening and (uses_headword or follows_mark) and "(" not in kept[-1].rpartition(")")[2]:
            examples.append(clause[opening.end() :])
        elif listing and uses_headword:
            examples.append(clause)
        else:
            if kept and clause[:1].isupper() and examples and kept[-1][-1:] in ";,:":
                kept[-1] = kept[-1][:-1] + "."
            kept.append(clause)
            listing = False
            continue
        listing = clause.endswith(";")
    return " ".join(kept), [example.rstrip(";,. ") for example in examples if example.strip(";,. ")]


def _finished(text: str) -> str:
    text = _DASH.sub(lambda found: f"{found[1]} " if found[1] else " — ", text)
    text = _LOOSE_MARK.sub("", _DANGLING.sub("", " ".join(text.split()))).strip(" ,;:—")
    if not any(map(str.isalpha, text)):
        return ""
    return text if text.rstrip('")').endswith((".", "?", "!")) else text + "."
