"""The export formats, by the ending of the file's name."""

from whichsense.errors import WhichsenseError
from whichsense.saved.spreadsheet import to_csv
from whichsense.saved.words import SavedWord


def export(words: list[SavedWord], ending: str) -> bytes:
    match ending.lower():
        case "csv":
            return to_csv(words)
        case "apkg":
            # Imported here to keep genanki and YAML out of the helper's start.
            from whichsense.saved.anki import to_anki

            return to_anki(words)
    raise WhichsenseError(
        "not_found", "End the name in .csv for a spreadsheet, or in .apkg for an Anki deck."
    )
