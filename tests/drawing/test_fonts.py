"""Letters that the usual font lacks come from an installed font, or the run stops."""

from io import BytesIO

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib import font_manager
from PIL import Image

import riddlewalk
from in_process import load
from riddlewalk import fonts
from riddlewalk.drawing.saving import save

NAMES = ["松", "竹", "Дуб"]


@pytest.fixture
def installed(monkeypatch):
    """The paths of the only fonts that this computer has."""
    paths = []
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: paths)
    monkeypatch.setattr(font_manager.fontManager, "ttflist", list(font_manager.fontManager.ttflist))
    forget_fonts()
    yield paths
    forget_fonts()


def forget_fonts():
    fonts.font_for.cache_clear()
    fonts._installed.cache_clear()


def make_font(path, height):
    """A font in which the first two names are triangles."""
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    pen.lineTo((500, height))
    pen.lineTo((1000, 0))
    pen.closePath()
    glyphs = {".notdef": TTGlyphPen(None).glyph(), "triangle": pen.glyph()}
    font = FontBuilder(1000)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap(dict.fromkeys(map(ord, NAMES[:2]), "triangle"))
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 0)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": path.stem, "styleName": "Regular", "psName": path.stem})
    font.setupOS2()
    font.setupPost()
    font.save(path)
    return str(path)


def figure():
    tables = riddlewalk.exact("hot_potato", names=NAMES, figure_width=3.25)
    return riddlewalk.draw(tables, "hot_potato")


def test_without_a_font_only_svg_is_written(installed):
    page = figure()
    save(page, svg := BytesIO(), "svg")
    assert ">松</text>" in svg.getvalue().decode()
    for kind in ("png", "pdf"):
        with pytest.raises(fonts.MissingLetters, match=r"松 竹.*formats=svg.*Noto"):
            save(page, BytesIO(), kind)


@pytest.mark.parametrize(
    "setting", ["names=[松, Ash]", "title=한글", "sweep={version: {旧: {}, new: {seed: 1}}}"]
)
def test_without_a_font_a_run_is_refused_before_any_work(installed, setting):
    with pytest.raises(fonts.MissingLetters):
        fonts.check_letters(load([], [setting])[0])
    fonts.check_letters(load([], [setting, "formats=svg"])[0])


def test_letters_that_the_usual_font_has_need_no_other(installed):
    (scenario, *_) = load([], ["names=[Zoë, Дуб, שלום, می\u200cرود]", "title=√2 → ★"])
    fonts.check_letters(scenario)
    assert fonts.fonts_of(scenario) == []


def test_an_installed_font_draws_the_letters_and_is_part_of_the_figure(installed, tmp_path):
    (tmp_path / "damaged.ttf").write_text("no font")
    pictures, keys = [], []
    for height in (400, 800):
        font = make_font(tmp_path / f"Triangles{height}.ttf", height)
        installed[:] = [str(tmp_path / "damaged.ttf"), font]
        forget_fonts()
        save(figure(), png := BytesIO(), "png")
        pictures.append(Image.open(png))
        keys.append(fonts.fonts_of(load([], [f"names={NAMES}"])[0]))
    low, high = pictures
    assert low.tobytes() != high.tobytes() and low.info["Comment"] != high.info["Comment"]
    assert keys[0] != keys[1]
