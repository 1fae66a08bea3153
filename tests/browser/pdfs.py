"""Small PDFs for the viewer's tests. Lengths are in points from the top left corner."""

import io
from typing import NamedTuple

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfgen.canvas import Canvas

WIDTH, HEIGHT = 612, 792
MARGIN = 60


class Line(NamedTuple):
    text: str
    top: float
    left: float = MARGIN
    size: float = 12
    font: str = "Times-Roman"


def paragraph(*texts: str, top: float = 80, spacing: float = 15, **style) -> list[Line]:
    return [Line(text, top + index * spacing, **style) for index, text in enumerate(texts)]


def pdf(*pages: list[Line], title: str = "", password: str | None = None) -> bytes:
    """Each page has a heading in the table of contents, and a link to the last page in its corner."""
    file = io.BytesIO()
    canvas = Canvas(file, (WIDTH, HEIGHT), encrypt=password, pageCompression=False)
    if title:
        canvas.setTitle(title)
    for number, lines in enumerate(pages, 1):
        canvas.bookmarkPage(str(number))
        canvas.addOutlineEntry(f"Part {number}", str(number))
        canvas.linkRect("", str(len(pages)), (10, HEIGHT - 40, 50, HEIGHT - 10), Border="[0 0 0]")
        for line in lines:
            canvas.setFont(line.font, line.size)
            canvas.drawString(line.left, HEIGHT - line.top, line.text)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def font_with(name: str, stand_ins: dict[str, str]) -> str:
    """Times, in which each stand-in character draws the glyph of the given name, and is read as that."""
    encoding = pdfmetrics.Encoding(name, "WinAnsiEncoding")
    for character, glyph in stand_ins.items():
        encoding[ord(character)] = glyph
    pdfmetrics.registerEncoding(encoding)
    font = pdfmetrics.Font(name, "Times-Roman", name)
    font.encName = "WinAnsiEncoding"
    pdfmetrics.registerFont(font)
    return name


def point_in(line: Line, word: str, share: float = 0.5) -> tuple[float, float]:
    """A point on a word as it is drawn, as shares of the page's width and height."""
    before, own = (
        pdfmetrics.stringWidth(text, line.font, line.size) for text in (line.text.partition(word)[0], word)
    )
    return (line.left + before + own * share) / WIDTH, (line.top - line.size * 0.3) / HEIGHT
