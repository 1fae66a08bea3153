"""Webster 1913 with the additions of GCIDE, from GNU's archive or from dictd.

Both editions are brought to the same plain paragraphs, which `article` then reads.
"""

from whichsense.dictionaries.entry import About

ABOUT = About(
    "Webster 1913 (GCIDE)",
    "GNU Collaborative International Dictionary of English, from Webster 1913; GPL",
    "GPL-3.0-or-later",
    kind="historical",
    bilingual=False,
)
