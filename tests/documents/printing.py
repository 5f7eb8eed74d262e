"""Prints small fictional briefs as PDFs."""

import re
from io import BytesIO

from reportlab.pdfgen.canvas import Canvas

from starpage.documents.reader import read_document

FULL = "The ferry took the keys from the driver at the dock and kept them in a locked box for the whole"


class Printer:
    def __init__(self, **options):
        self._file = BytesIO()
        self.canvas = Canvas(self._file, pagesize=(612, 792), **options)
        self.y = 90

    def line(self, text, x=72, y=None, size=12, font="Times-Roman", leading=24, invisible=False):
        """`^3^` is raised and `_so_` is italic."""
        self.y = y or self.y
        cursor = self.canvas.beginText(x, 792 - self.y)
        cursor.setTextRenderMode(3 if invisible else 0)
        for piece in re.split(r"(\^.+?\^|_.+?_)", text):
            raised = piece.startswith("^")
            cursor.setFont("Times-Italic" if piece.startswith("_") else font, size * (0.65 if raised else 1))
            cursor.setRise(size * 0.35 if raised else 0)
            cursor.textOut(piece.strip("^_"))
        self.canvas.drawText(cursor)
        self.y += leading
        return self

    def lines(self, *texts, **options):
        for text in texts:
            self.line(text, **options)
        return self

    def rule(self, y):
        self.canvas.line(72, 792 - y, 216, 792 - y)
        self.y = y + 16
        return self

    def turn(self, number=None):
        if number:
            self.line(str(number), x=300, y=750)
        self.canvas.showPage()
        self.y = 90
        return self

    def save(self):
        self.canvas.save()
        return self._file.getvalue()

    def read(self):
        return read_document(self.save(), "brief.pdf")


def texts(document, zone="argument"):
    return [block.text for block in document.blocks if block.zone == zone]
