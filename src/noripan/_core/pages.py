"""Self-contained HTML pages with SVG plots. Everything is built as a tree, so text can only ever be text."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from xml.etree.ElementTree import Element, tostring

import numpy as np

from noripan._core import files
from noripan._core.arrays import Array

# Okabe and Ito's palette, which stays distinct under color blindness.
SERIES_COLORS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 400, 250, 58, 16, 12, 42
STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #222; max-width: 1280px; margin: 2em auto; padding: 0 1em }
h1, h2, p { overflow-wrap: anywhere } h2 { margin-top: 1.6em; border-bottom: 1px solid #ccc }
table { border-collapse: collapse; margin: 1em 0 } th { text-align: left }
td, th { padding: .25em .7em; border-bottom: 1px solid #e4e4e4; font-variant-numeric: tabular-nums }
figure { display: inline-block; vertical-align: top; margin: .5em 1em .5em 0; max-width: 400px }
figcaption { font-weight: 600 } svg { font-size: 11px } img { max-width: 100%; image-rendering: pixelated }
pre { line-height: 1.15; background: #f5f5f5; padding: .6em; margin: 0; overflow-x: auto }
"""

Scale = Callable[[float], float]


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


def line_plot(
    series: Mapping[str, Sequence[tuple[float, float]]], x_label: str, y_label: str, *, log: bool = False
) -> Element:
    """With `log`, both axes are logarithmic."""
    xs, ys = zip(*(point for points in series.values() for point in points), strict=True)
    svg, x, y = _axes((min(xs), max(xs)), (min(ys) if log else 0, max(ys)), x_label, y_label, log)
    starts_high = any(y(points[0][1]) < HEIGHT / 3 for points in series.values())
    legend_top = HEIGHT - BOTTOM - 13 * len(series) + 6 if starts_high else TOP + 12
    for index, (name, points) in enumerate(series.items()):
        color = SERIES_COLORS[index % len(SERIES_COLORS)]
        path = " ".join(f"{x(a):.1f},{y(b):.1f}" for a, b in points)
        width = 2 if len(points) < 200 else 0.6
        svg.append(tag("polyline", points=path, fill="none", stroke=color, stroke_width=width))
        svg.append(tag("text", name, x=LEFT + 8, y=legend_top + 13 * index, fill=color, font_weight="bold"))
    return svg


def curves(series: Mapping[str, Sequence[float]], x_label: str, y_label: str) -> Element:
    """Values that are numbered from 1."""
    return line_plot({name: list(enumerate(values, 1)) for name, values in series.items()}, x_label, y_label)


def histogram(edges: Sequence[float], counts: Sequence[float], x_label: str, y_label: str) -> Element:
    svg, x, y = _axes((edges[0], edges[-1]), (0, max(counts)), x_label, y_label, False)
    for left, right, count in zip(edges, edges[1:], counts, strict=False):
        size = {"width": max(0.5, x(right) - x(left) - 0.5), "height": y(0) - y(count)}
        svg.append(tag("rect", x=x(left), y=y(count), fill=SERIES_COLORS[0], **size))
    return svg


def density(x_edges: Sequence[float], y_edges: Sequence[float], counts: Array, x_label: str, y_label: str) -> Element:
    """`counts[i, j]` is the count in x bin i and y bin j. Shades are logarithmic."""
    svg, x, y = _axes((x_edges[0], x_edges[-1]), (y_edges[0], y_edges[-1]), x_label, y_label, False)
    for i, j in np.argwhere(counts):
        size = {"width": x(x_edges[i + 1]) - x(x_edges[i]), "height": y(y_edges[j]) - y(y_edges[j + 1])}
        shade = _shade(0.15 + 0.85 * math.log1p(counts[i, j]) / math.log1p(counts.max()))
        svg.append(
            tag("rect", tag("title", f"{counts[i, j]:,}"), x=x(x_edges[i]), y=y(y_edges[j + 1]), fill=shade, **size)
        )
    return svg


def heat_map(percents: Array, cells: Array) -> Element:
    """A grid with a number in each cell that `cells` marks."""
    side = min(30, WIDTH // cells.shape[1])
    svg = tag("svg", width=side * cells.shape[1], height=side * cells.shape[0])
    for row, col in np.argwhere(cells):
        strength = percents[row, col] / (percents.max() or 1)
        svg.append(tag("rect", x=col * side, y=row * side, width=side - 1, height=side - 1, fill=_shade(strength)))
        label = f"{percents[row, col]:.{int(percents.max() < 10)}f}"
        place = {"x": (col + 0.5) * side, "y": (row + 0.5) * side + 4, "text_anchor": "middle"}
        svg.append(tag("text", label, fill="white" if strength > 0.55 else "black", **place))
    return svg


def _shade(strength: float) -> str:
    return "#" + "".join(f"{round(a + (b - a) * strength):02x}" for a, b in ((238, 8), (242, 60), (247, 130)))


def _axes(
    xs: tuple[float, float], ys: tuple[float, float], x_label: str, y_label: str, log: bool
) -> tuple[Element, Scale, Scale]:
    svg = tag("svg", width=WIDTH, height=HEIGHT, role="img", aria_label=f"{y_label} against {x_label}")
    x, x_ticks = _scale(*xs, LEFT, WIDTH - RIGHT, log)
    y, y_ticks = _scale(*ys, HEIGHT - BOTTOM, TOP, log)
    for tick in x_ticks:
        svg.append(tag("line", x1=x(tick), x2=x(tick), y1=TOP, y2=HEIGHT - BOTTOM + 3, stroke="#e4e4e4"))
        svg.append(tag("text", _number(tick), x=x(tick), y=HEIGHT - BOTTOM + 15, text_anchor="middle"))
    for tick in y_ticks:
        svg.append(tag("line", x1=LEFT - 3, x2=WIDTH - RIGHT, y1=y(tick), y2=y(tick), stroke="#e4e4e4"))
        svg.append(tag("text", _number(tick), x=LEFT - 6, y=y(tick) + 4, text_anchor="end"))
    svg.append(tag("text", x_label, x=(LEFT + WIDTH) // 2, y=HEIGHT - 8, text_anchor="middle"))
    svg.append(
        tag("text", y_label, transform=f"translate(11 {(HEIGHT - BOTTOM) // 2}) rotate(-90)", text_anchor="middle")
    )
    return svg, x, y


def _scale(low: float, high: float, start: float, stop: float, log: bool) -> tuple[Scale, list[float]]:
    warp: Scale = math.log10 if log else float
    if log:
        ticks = _log_ticks(low, high)
        low, high = warp(ticks[0]), warp(ticks[-1])
    else:
        high = high if high > low else low + 1
        power = 10.0 ** math.floor(math.log10((high - low) / 6))
        step = next(power * each for each in (1, 2, 5, 10) if 6 * power * each >= high - low)
        ticks = [step * each for each in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]
    return lambda value: start + (stop - start) * (warp(value) - low) / (high - low), ticks


def _log_ticks(low: float, high: float) -> list[float]:
    """Round numbers from `low` or under to `high` or over: powers of ten, with their 2s and 5s on a short axis."""
    powers = range(math.floor(math.log10(low)) - 1, math.ceil(math.log10(high)) + 2)
    ticks = [each * 10.0**power for power in powers for each in ((1, 2, 5) if high <= 200 * low else (1,))]
    first = bisect_right(ticks, low) - 1
    return ticks[first : max(bisect_left(ticks, high), first + 1) + 1]


def _number(value: float) -> str:
    size, suffix = next(((size, name) for size, name in ((1e9, "G"), (1e6, "M"), (1e3, "k")) if value >= size), (1, ""))
    return f"{value / size:.6g}{suffix}"
