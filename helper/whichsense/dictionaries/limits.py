"""Limits on what is imported, each well above the largest real dictionaries."""

MB = 1_000_000
GB = 1_000 * MB

# The Wiktionary dump of all languages is 2.8 GB, and inflates to about 20 GB.
MAX_FILE = 8 * GB
MAX_INFLATED = 60 * GB
# Dictionaries shrink 5 to 40 times. Small files may do better, so they all get the allowance.
MAX_INFLATION = 200
INFLATION_ALLOWANCE = 100 * MB
# Yomitan dictionaries carry a picture for many of their words.
MAX_MEMBERS = 200_000
# Wiktionary's longest record, with its translations, is about 2 MB.
MAX_ENTRY = 16 * MB
# For what is held in memory whole: a Yomitan term bank, a CSV file, or a spreadsheet's shared text.
MAX_PART = 128 * MB
MAX_NESTING = 100
# Longer texts are articles rather than definitions, and are cut with an ellipsis.
MAX_DEFINITION = 4_000
MAX_EXAMPLES = 6
