"""When two subject labels conflict."""

from whichsense.dictionaries.entry import Sense

# Labels that dictionaries use for one field at different widths. A label may stand in several.
_FIELDS = [
    "biology, botany, zoology, ecology, genetics, microbiology, biochemistry, cytology, taxonomy, entomology,"
    " ornithology, horticulture, mycology, anatomy, physiology, embryology",
    "medicine, pathology, surgery, anatomy, physiology, pharmacology, psychiatry, dentistry, immunology,"
    " oncology, cardiology, neurology, veterinary medicine",
    "psychology, psychiatry, psychoanalysis",
    "computing, programming, internet, software, networking, databases, computer hardware, computer graphics,"
    " graphical user interface, object oriented programming, computing theory",
    "mathematics, geometry, algebra, arithmetic, statistics, trigonometry, topology, set theory, logic,"
    " linear algebra, mathematical analysis, graph theory, number theory, calculus, probability theory",
    "physics, mechanics, optics, electricity, electronics, thermodynamics, particle physics, nuclear physics",
    "chemistry, organic chemistry, inorganic chemistry, biochemistry, physical chemistry, metallurgy",
    "engineering, mechanics, machinery, automotive, electricity, electronics",
    "geology, geography, mineralogy, mining, hydrology, crystallography",
    "finance, economics, business, commerce, commercial enterprise, accounting, banking, stock market,"
    " insurance",
    "linguistics, grammar, phonetics, phonology, semantics, rhetoric, prosody, poetry",
    "religion, theology, christianity, ecclesiastical, roman catholicism, bible, judaism",
    "military, navy, gunnery, fortification, firearms",
    "nautical, navy, sailing, shipbuilding",
    "philosophy, logic, metaphysics",
    "architecture, construction, carpentry, masonry",
    "printing, typography, publishing",
    "card games, poker, bridge, gambling",
    "football, american football, soccer, rugby",
    *(f"sports, {sport}" for sport in ("baseball", "basketball", "boxing", "cricket", "fencing")),
    *(f"sports, {sport}" for sport in ("football", "golf", "rugby", "soccer", "tennis")),
]
_RELATED: dict[str, set[str]] = {}
for _field in _FIELDS:
    for _label in _field.split(", "):
        _RELATED.setdefault(_label, set()).update(_field.split(", "))


def conflict(one: Sense, other: Sense) -> bool:
    """Both are labelled, and no label of one is in the same field as a label of the other."""
    if not one.topics or not other.topics:
        return False
    return all(_RELATED.get(topic, {topic}).isdisjoint(other.topics) for topic in one.topics)
