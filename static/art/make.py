#!/usr/bin/env python3
"""Remakes pixel.woff2, the app icons and the preview picture. Needs fonttools, brotli and Pillow."""

import re
from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from PIL import Image, ImageDraw, ImageFont

ART = Path(__file__).parent
UNITS_PER_PIXEL = 128


def blocks(name: str) -> list[list[str]]:
    """The paragraphs of a source file, after its opening comment."""
    return [block.splitlines() for block in (ART / name).read_text().split("\n\n")[1:]]


def trace(rows: list[str]) -> TTGlyphPen:
    """Outlines each stretch of set pixels, both across and up, so that no hairline shows between rows."""
    rising = rows[::-1]
    boxes = [(s.start(), y, s.end(), y + 1) for y, row in enumerate(rising) for s in re.finditer("#+", row)]
    columns = enumerate(map("".join, zip(*rising)))
    boxes += [(x, s.start(), x + 1, s.end()) for x, column in columns for s in re.finditer("##+", column)]
    pen = TTGlyphPen(None)
    for box in boxes:
        left, bottom, right, top = (edge * UNITS_PER_PIXEL for edge in box)
        pen.moveTo((left, bottom))
        for corner in (left, top), (right, top), (right, bottom):
            pen.lineTo(corner)
        pen.closePath()
    return pen


def make_font() -> None:
    shapes = {"": ["..."], " \u00a0": ["..."]}
    for characters, *rows in blocks("glyphs.font"):
        shapes.update(zip(characters.split(), zip(*map(str.split, rows))))
    names = {key: f"g{index}" if key else ".notdef" for index, key in enumerate(shapes)}
    font = FontBuilder(8 * UNITS_PER_PIXEL)
    font.setupGlyphOrder(list(names.values()))
    font.setupCharacterMap({ord(c): name for key, name in names.items() for c in key + key.lower()})
    font.setupGlyf({names[key]: trace(rows).glyph() for key, rows in shapes.items()})
    font.setupHorizontalMetrics({names[key]: ((len(rows[0]) + 1) * UNITS_PER_PIXEL, 0) for key, rows in shapes.items()})
    ascent, descent = 8 * UNITS_PER_PIXEL, UNITS_PER_PIXEL
    font.setupHorizontalHeader(ascent=ascent, descent=-descent)
    font.setupNameTable({"familyName": "Flagrush Pixel", "styleName": "Regular"}, mac=False)
    font.setupOS2(sTypoAscender=ascent, sTypoDescender=-descent, usWinAscent=ascent, usWinDescent=descent)
    font.setupPost(keepGlyphNames=False)
    font.font.flavor = "woff2"
    font.save(ART / "pixel.woff2")


def make_icons() -> None:
    entries = (line.split() for block in blocks("palette.txt") for line in block if line[0] != "#")
    palette = {character: bytes.fromhex(colour[:6]) for character, colour in entries}
    [rows] = blocks("app.icon")
    pixels = "".join(rows)
    used = sorted(set(pixels))
    icon = Image.frombytes("P", (len(rows[0]), len(rows)), bytes(map(used.index, pixels)))
    icon.putpalette(b"".join(palette[character] for character in used))
    for size in 192, 512:
        icon.resize((size, size), Image.Resampling.NEAREST).save(ART / f"icon-{size}.png", optimize=True)


def make_preview() -> None:
    """What chat apps show with a link: a moment of the README's race, under the game's name."""
    film = Image.open(ART / "../../docs/race.gif")
    film.seek(film.n_frames * 3 // 4)
    picture = film.convert("RGB").crop((10, 171, 598, 480))
    pen = ImageDraw.Draw(picture)
    pen.fontmode = "1"
    font = ImageFont.truetype(ART / "pixel.woff2", 56)
    for x in range(-3, 4):
        for y in range(-3, 7):
            pen.text((294 + x, 58 + y), "FLAGRUSH", "#171226", font, "ms")
    pen.text((294, 58), "FLAGRUSH", "#ffcd4a", font, "ms")
    picture.quantize().resize((1176, 618), Image.Resampling.NEAREST).save(ART / "preview.png", optimize=True)


make_font()
make_icons()
make_preview()
