"""Writes paints.ttf, whose letters from A on use each kind of COLR paint, and paints.png, which is
those letters as Skia draws them. It needs fonttools and skia-python."""
import skia
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen


def polygon(*points):
    pen = TTGlyphPen(None)
    pen.moveTo(points[0])
    for point in points[1:]:
        pen.lineTo(point)
    pen.closePath()
    return pen.glyph()


def solid(color, alpha=1.0):
    return dict(Format=2, PaletteIndex=color, Alpha=alpha)


def shape(name, paint):
    return dict(Format=10, Glyph=name, Paint=paint)


def line(extend):
    return dict(Extend=extend, ColorStop=[(0.2, 0), (0.5, 1), (0.9, 2)])


wedge = shape("wedge", solid(0))
pivot = dict(centerX=400, centerY=500)
fills = []
for extend in ("pad", "repeat", "reflect"):
    fills += [
        dict(Format=4, ColorLine=line(extend), x0=200, y0=200, x1=700, y1=300, x2=300, y2=900),
        dict(Format=6, ColorLine=line(extend), x0=400, y0=500, r0=50, x1=500, y1=500, r1=400),
        dict(Format=8, ColorLine=line(extend), centerX=500, centerY=500, startAngle=30, endAngle=240),
    ]
fills.append(dict(Format=6, ColorLine=line("pad"), x0=300, y0=400, r0=60, x1=700, y1=600, r1=150))
paints = [shape("square", fill) for fill in fills] + [
    dict(Format=1, Layers=[shape("square", solid(1)), shape("wedge", solid(2, 0.5))]),
    dict(Format=11, Glyph="paint0"),
    dict(Format=12, Paint=shape("square", fills[0]), Transform=(0.7, 0.2, -0.1, 0.6, 150, 50)),
    dict(Format=14, Paint=wedge, dx=100, dy=-100),
    dict(Format=16, Paint=wedge, scaleX=1.1, scaleY=0.6),
    dict(Format=18, Paint=wedge, scaleX=-0.7, scaleY=1.1, **pivot),
    dict(Format=20, Paint=wedge, scale=0.7),
    dict(Format=22, Paint=wedge, scale=0.7, **pivot),
    dict(Format=24, Paint=wedge, angle=10),
    dict(Format=26, Paint=wedge, angle=70, **pivot),
    dict(Format=28, Paint=wedge, xSkewAngle=10, ySkewAngle=-5),
    dict(Format=30, Paint=wedge, xSkewAngle=-15, ySkewAngle=20, **pivot),
]
backdrop = dict(Format=26, Paint=shape("wedge", solid(1, 0.9)), angle=60, **pivot)
paints += [dict(Format=32, SourcePaint=shape("wedge", solid(0, 0.8)), CompositeMode=mode,
                BackdropPaint=backdrop) for mode in range(28)]

colors = {f"paint{index}": paint for index, paint in enumerate(paints)}
colors["layers"] = [("square", 2), ("wedge", 1)]  # Version 0.
square = polygon((100, 100), (100, 900), (900, 900), (900, 100))
glyphs = {".notdef": square, "square": square, "wedge": polygon((100, 200), (300, 850), (800, 300))}
glyphs.update({name: square for name in colors})
font = FontBuilder(1000)
font.setupGlyphOrder(list(glyphs))
font.setupCharacterMap({ord("A") + index: name for index, name in enumerate(colors)})
font.setupGlyf(glyphs)
font.setupHorizontalMetrics({name: (1000, 100) for name in glyphs})
font.setupHorizontalHeader(ascent=1000, descent=0)
font.setupNameTable({"familyName": "Paints", "styleName": "Regular"})
font.setupPost(keepGlyphNames=False)
font.setupCOLR(colors, clipBoxes={name: (0, 0, 750, 1000) for name in list(colors)[:11]})
font.setupCPAL([[(0.9, 0.3, 0.1, 1), (0.2, 0.7, 0.4, 1), (0.1, 0.2, 0.8, 1)]])
font.save("paints.ttf")

SIDE = 40
surface = skia.Surface(SIDE * len(colors), SIDE)
drawn = skia.Font(skia.Typeface.MakeFromFile("paints.ttf"), SIDE)
drawn.setHinting(skia.FontHinting.kNone)
for index in range(len(colors)):
    surface.getCanvas().drawString(chr(ord("A") + index), index * SIDE, SIDE, drawn, skia.Paint())
surface.makeImageSnapshot().save("paints.png", skia.kPNG)
