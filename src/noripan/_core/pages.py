"""Self-contained HTML pages. Everything is built as a tree, so text can only ever be text."""

from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element, tostring

from noripan._core import files

# Okabe and Ito's palette, which stays distinct under color blindness.
SERIES_COLORS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #222; max-width: 1280px; margin: 2em auto; padding: 0 1em }
h1, h2, p { overflow-wrap: anywhere } h2 { margin-top: 1.6em; border-bottom: 1px solid #ccc }
table { border-collapse: collapse; margin: 1em 0 } th { text-align: left }
td, th { padding: .25em .7em; border-bottom: 1px solid #e4e4e4; font-variant-numeric: tabular-nums }
figure { display: inline-block; vertical-align: top; margin: .5em 1em .5em 0; max-width: 400px }
figcaption { font-weight: 600 } svg { font-size: 11px } img { max-width: 100%; image-rendering: pixelated }
pre { line-height: 1.15; background: #f5f5f5; padding: .6em; margin: 0; overflow-x: auto }
"""


def tag(name: str, *content: Element | str, **attributes: object) -> Element:
    """An element with either text or children. An underscore in an attribute's name stands for a hyphen."""
    shown = {key.replace("_", "-"): f"{v:.2f}" if isinstance(v, float) else str(v) for key, v in attributes.items()}
    element = Element(name, shown)
    element.text = "".join(each for each in content if isinstance(each, str))
    element.extend(each for each in content if not isinstance(each, str))
    return element


def write(path: files.PathLike, title: str, body: Iterable[Element]) -> None:
    head = tag("head", tag("meta", charset="utf-8"), tag("title", title), tag("style", STYLE))
    page = tag("html", head, tag("body", tag("h1", title), *body), lang="en")
    with files.replacing(path) as file:
        file.write(f"<!doctype html>\n{tostring(page, 'unicode', method='html')}\n".encode(errors="replace"))


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Element:
    body = (tag("tr", *(tag("td", str(value)) for value in row)) for row in rows)
    return tag("table", tag("tr", *(tag("th", name) for name in header)), *body)


def figure(caption: str, *content: Element) -> Element:
    return tag("figure", tag("figcaption", caption), *content)
