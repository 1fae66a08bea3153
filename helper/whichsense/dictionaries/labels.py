"""One spelling for each usage label, subject and word class, whichever dictionary printed it."""

import re
from collections.abc import Iterable
from functools import lru_cache

from whichsense.language.text import clean, fold


def table(text: str) -> dict[str, str]:
    """From groups such as `british = uk, britain;`, the first name for every name."""
    groups = [[name.strip() for name in re.split("[=,]", group)] for group in text.split(";")]
    return {name: group[0] for group in groups for name in group if name}


WORD_CLASSES = table("""
    noun = n, name, proper noun, nouns, noun phrase, n pl, pl n, plural noun, nn, subst, substantive, pn,
    prop;
    verb = v, vb, vt, vi, v t, v i, vtr, verbs, phrasal verb, transitive verb, intransitive verb, verb phrase;
    adjective = adj, a, adjectives; adverb = adv, adverbs; pronoun = pron; conjunction = conj;
    preposition = prep; postposition = postp; interjection = intj, interj, int, excl, exclamation;
    determiner = det; article; numeral = num, number; particle; contraction; prefix = pref; suffix = suff;
    infix; symbol = sym; letter = character; phrase = phr, prep phrase, prepositional phrase, idiom;
    proverb; abbreviation = abbr, abbrev, acronym, initialism
""")
USAGE = table("""
    obsolete = obs, obsolescent, obsoles; archaic = archaism, antiquated; dated = old fashioned;
    rare = r, uncommon, less common, rarely; historical = historic; nonce = nonce word; neologism;
    slang = sl, cant, polari, thieves, text messaging, stenoscript, leet; jargon;
    informal = colloquial, colloq, collog, coll, colloquialism, familiar, fam, inf, infml;
    formal = formality, fml;
    literary; poetic = poet, poetical; humorous = jocular, jocose, hum, wit, facetious, burlesque, ludicrous;
    ironic = irony, ironical, ironically, sarcastic; childish = baby talk; endearing = affectionate;
    offensive = ethnic slur, slur, ethnic, religious slur; vulgar = obscenity, obscene, vulg, low, taboo;
    derogatory = pejorative, pej, disparagement, disparaging, derog, contemptuous;
    euphemistic = euphemism, euphemistically; nonstandard = non standard, proscribed, illiterate, improper;
    misspelling; dialectal = dialect, dialects, dial, regional, regionalism, prov, provincial, local;
    figurative = figuratively, fig, trope, metaphor, metaphorically, metaphorical;
    literal = literally; idiomatic; by extension = broadly, loosely, more generally; hyperbole;
    metonymic = metonym, metonymically, metonymy, synecdoche; trademark = trade name, trade mark;
    transitive = tr, trans; intransitive = intr, intrans; ambitransitive; ditransitive; ergative; reflexive;
    copulative; auxiliary; modal; impersonal; stative; passive; imperative; interrogative; intensifier;
    countable; uncountable; collective = collectively; attributive = attributively; predicative;
    postpositive; relational; comparable; not comparable = uncomparable; comparative; superlative;
    plural = pl, in the plural, in plural, plural form, plural only, plurale tantum; singular = singular only;
    in combination = combining form; capitalized; onomatopoeia = onomatopoeic; emphatic; technical;
    british = uk, britain, brit, br, united kingdom, great britain, england, eng, british spelling, bre;
    american = us, u s, usa, united states, america, amer, am, american spelling, ame, southern us;
    north american = north america; canadian = canada, newfoundland; scottish = scotland, scot, scots;
    irish = ireland, northern ireland, ulster; welsh = wales; australian = australia, au, austral;
    new zealand = nz; south african = south africa; indian = india; south asian = south asia; commonwealth;
    northern england = geordie, yorkshire, northumbria, lancashire; west country = cornwall; new england;
    african american = aave, african american vernacular english; multicultural london = mle;
    multicultural toronto = mte; caribbean = jamaica; philippines; singapore; malaysia; hong kong; hawaii;
    pakistan; nigeria
""")
SUBJECTS = table("""
    agriculture = agric, farming; anatomy = anat, zootomy; anthropology = anthrop, anthropol;
    antiquity = antiq; archaeology = archaeol; architecture = arch, archit, architectural element;
    arithmetic = arith; algebra = alg; art = arts, fine arts; astrology = astrol;
    astronomy = astron; aviation = aeronautics, aeron, aviat, aircraft, air travel;
    biochemistry = biochem; biology = biol, biological science; botany = bot, phytology;
    card games = cards, card game, card playing; carpentry = carp; chemistry = chem, chemical science;
    commerce = com, comm; computing = computer science, computers, computer, comp, comput;
    cooking = cookery, culinary, cook; crystallography = crystallog, cryst; economics = econ, polit econ;
    ecclesiastical = eccl, eccles; electricity = elec, electr; engineering = engin; entomology = entom;
    ethnology = ethnol; falconry = falc; film = movie, cinematography; finance = fin; fortification = fort;
    geography = geog, geogr; geology = geol; geometry = geom; grammar = gram; gunnery = gun;
    heraldry = her; history = hist; horticulture = hort; hunting = hunt; law = legal, jurisprudence, jur;
    linguistics = ling, philol, philology; logic; machinery = mach; mathematics = math, maths;
    mechanics = mech; medicine = med, medical, medical specialty, medical science; metallurgy = metal;
    metaphysics = metaph; meteorology = meteor, meteorol; microbiology = microbiol;
    military = mil, armed forces; mineralogy = min, mineral; mining; music = mus, musical instrument,
    musical instruments; mythology = myth, mythol; nautical = naut, seafaring; navy = nav, naval;
    numismatics = numis; optics = opt; organic chemistry = org chem, organic compound;
    inorganic chemistry = inorganic compound; ornithology = ornith; painting = paint;
    paleontology = paleon, palaeontology; pathology = pathol, disease; pharmacology = pharm, pharmacy,
    pharmaceutical drug, pharmaceutical effect; philosophy = philos, phil; phonetics = phon;
    photography = photog, phot; physics = phys, natural philosophy; physiology = physiol;
    politics = polit, pol; printing = print; prosody = pros; psychology = psychol, psych;
    railways = rail, rail transport, railroad, railroads, railroading; religion = relig; rhetoric = rhet;
    roman catholicism = r c ch, catholicism, roman catholic, roman catholic church;
    science = sciences; science fiction = scifi;
    bible = script, biblical, bib; sculpture = sculp; shipbuilding; sports = sport, athletics;
    surgery = surg; surveying = surv; telegraphy = teleg; theatre = theater, theat, dramaturgy, drama;
    theology = theol; trigonometry = trig; typography = typog; veterinary medicine = far, farriery, vet,
    veter; horsemanship = man, manege; manufacturing = manuf; phrenology = phren;
    zoology = zool, zoological science; business; internet; programming; chess; golf; baseball;
    cricket; football; statistics; genetics; electronics; networking; fishing; poetry; education
""")
_NOISE = set(
    table("""form of; alt of; alternative; no gloss; empty gloss; etc; heading; specifically; especially;
    in particular; originally; also; usually; often; sometimes; by analogy; manner; degree; now; chiefly""")
)
_HEDGE = re.compile(r"^(?:(?:now|chiefly|mostly|mainly|usually|very|especially|highly|mildly) )+")
_REMARK = re.compile(
    r"(?:of|with|without|in|as|for|to|on|by|from|when|used|not|no|followed|before|after|outside|except|often"
    r"|sometimes|also|originally|possibly|formerly|rarely|occasionally|more|less|the|an?|or|and|only)\b"
)
_SEPARATORS = re.compile(r"[\s._-]+")
_LETTERS = re.compile(r"[^\W_]+")
_FILLERS = frozenset({"or", "and", "now", "chiefly", "mostly", "usually", "very", "in", "the"})
_CONJUNCTION = re.compile(r" (?:or|and|&) ")

Labels = tuple[str, ...]


def plain(tag: str) -> str:
    return _SEPARATORS.sub(" ", clean(tag).lower()).strip()


def word_class(tag: str) -> str:
    """The word class in full, or nothing if the tag names none."""
    return WORD_CLASSES.get(plain(tag), "")


def is_label(tag: str) -> bool:
    """Whether the tag is surely a label, rather than words of a definition that happen to be in brackets."""
    labels, topics = _sort_tag(tag)
    return bool(labels or topics) and all(
        name in USAGE or name in SUBJECTS or name.endswith(("ology", "istry")) for name in labels + topics
    )


def sort_tags(tags: Iterable[str]) -> tuple[Labels, Labels]:
    """Usage labels and subjects. There is no end to subjects, so an unknown tag is taken for one."""
    labels: Labels = ()
    topics: Labels = ()
    for tag in tags:
        more_labels, more_topics = _sort_tag(tag)
        labels += more_labels
        topics += more_topics
    return tuple(dict.fromkeys(labels)), tuple(dict.fromkeys(topics))


@lru_cache(maxsize=4096)
def scan_usage(text: str) -> Labels:
    """The labels in a run of abbreviations such as "Obs. or Prov. Eng.", if that is what the text is."""
    found, unknown = _scan(text, USAGE)
    return found if unknown < len(found) or (unknown == len(found) == 1 and text[:1].isupper()) else ()


@lru_cache(maxsize=4096)
def scan_subjects(text: str, trusting: bool) -> Labels:
    """The subjects in "Eccl. Law" or "Bot. & Zool.". If trusting, a name in full need not be known."""
    found, _ = _scan(text, SUBJECTS)
    is_name = all(word.isalpha() for word in text.split())
    return found or ((plain(text),) if trusting and is_name else ())


def _scan(text: str, names: dict[str, str]) -> tuple[Labels, int]:
    """The known names, longest first, and how many words were left over."""
    words = [word for word in _LETTERS.findall(fold(text)) if word not in _FILLERS]
    found = []
    unknown = at = 0
    while at < len(words):
        length = next((size for size in (3, 2, 1) if " ".join(words[at : at + size]) in names), 0)
        if length:
            found.append(names[" ".join(words[at : at + length])])
        unknown += not length
        at += length or 1
    return tuple(dict.fromkeys(found)), unknown


@lru_cache(maxsize=4096)
def _sort_tag(tag: str) -> tuple[Labels, Labels]:
    name = _HEDGE.sub("", plain(tag))
    if not name or name in _NOISE:
        return (), ()
    if name in USAGE:
        return (USAGE[name],), ()
    if name in SUBJECTS:
        return (), (SUBJECTS[name],)
    if _REMARK.match(name):
        return (name,), ()
    if len(parts := _CONJUNCTION.split(name)) > 1:
        return sort_tags(parts)
    field, _, last = name.rpartition(" ")
    if USAGE.get(last) in ("slang", "dialectal", "informal", "jargon") and len(field) < 40:
        return sort_tags([last, field])
    return (), (name,)
