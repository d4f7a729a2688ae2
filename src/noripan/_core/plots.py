"""The plots of a page, by Matplotlib. Import it only where one is drawn, since it loads slowly."""

import base64
import io
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np
from cycler import cycler
from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.colors import LogNorm
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, MaxNLocator

from noripan._core.arrays import Array
from noripan._core.pages import SERIES_COLORS, tag

# In place of a user's own settings. A label stays text, which the browser draws in any script, and is never a formula.
STYLE: list[Any] = [
    "default",
    {
        **{"svg.fonttype": "none", "svg.hashsalt": "noripan", "text.parse_math": False, "font.size": 9},
        **{"axes.grid": True, "axes.axisbelow": True, "grid.color": "#e4e4e4", "legend.framealpha": 0.7},
        **{"axes.spines.top": False, "axes.spines.right": False, "axes.prop_cycle": cycler(color=SERIES_COLORS)},
    },
]
WIDTH, HEIGHT = 4.1, 2.6  # inches, of 96 pixels


@contextmanager
def drawing(width: float, height: float, **options: Any) -> Iterator[Axes]:
    with style.context(STYLE):
        yield Figure((width, height), **options).add_subplot()


def svg(figure: Any) -> bytes:
    with style.context(STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        FigureCanvasSVG(figure).print_figure(
            file := io.BytesIO(), format="svg", metadata={"Date": None, "Creator": None}
        )
    return file.getvalue()


def image(figure: Any, description: str) -> Element:
    source = "data:image/svg+xml;base64," + base64.b64encode(svg(figure)).decode()
    return tag("img", src=source, alt=description, style="image-rendering: auto")


def _labeled(axes: Axes, x_label: str, y_label: str, whole_x: bool = False, whole_y: bool = False) -> Element:
    x_label, y_label = ("".join(filter(str.isprintable, label)) for label in (x_label, y_label))
    axes.set_position((0.16, 0.17, 0.8, 0.79))
    axes.set_xlabel(x_label)
    axes.set_ylabel(y_label)
    for axis, is_whole in ((axes.xaxis, whole_x), (axes.yaxis, whole_y)):
        axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10], integer=is_whole))
        if max(map(abs, axis.get_view_interval())) >= 10_000:
            axis.set_major_formatter(EngFormatter(sep=""))
    return image(axes.figure, f"{y_label} against {x_label}")


def line_plot(series: Mapping[str, Sequence[tuple[float, float]]], x_label: str, y_label: str) -> Element:
    with drawing(WIDTH, HEIGHT) as axes:
        for name, points in series.items():
            marker = "o" if len(points) == 1 else None
            axes.plot(
                *zip(*points, strict=True), label=name, marker=marker, linewidth=1.6 if len(points) < 200 else 0.5
            )
        axes.set_ylim(bottom=0)
        if any(series):
            axes.legend()
        whole_x = all(isinstance(x, int) for points in series.values() for x, _ in points)
        return _labeled(axes, x_label, y_label, whole_x)


def curves(series: Mapping[str, Sequence[float]], x_label: str, y_label: str) -> Element:
    """Values that are numbered from 1."""
    return line_plot({name: list(enumerate(values, 1)) for name, values in series.items()}, x_label, y_label)


def histogram(edges: Sequence[float], counts: Sequence[float], x_label: str, y_label: str) -> Element:
    with drawing(WIDTH, HEIGHT) as axes:
        axes.stairs(counts, edges, fill=True)
        return _labeled(axes, x_label, y_label, whole_x=edges[1] - edges[0] == 1, whole_y=True)


def density(x_edges: Sequence[float], y_edges: Sequence[float], counts: Array, x_label: str, y_label: str) -> Element:
    """`counts[i, j]` is the count in x bin i and y bin j. Shades are logarithmic."""
    with drawing(WIDTH, HEIGHT) as axes:
        shades = LogNorm(0.25, max(1, counts.max()))
        axes.pcolorfast(x_edges, y_edges, np.ma.masked_equal(counts.T, 0), cmap="Blues", norm=shades)
        return _labeled(axes, x_label, y_label)


def heat_map(percents: Array, cells: Array) -> Element:
    """A grid with a number in each cell that `cells` marks."""
    (height, width), most = cells.shape, percents.max() or 1
    side = min(0.32, WIDTH / width)
    with drawing(side * width, side * height) as axes:
        axes.set_position((0, 0, 1, 1))
        axes.set_axis_off()
        shown = np.ma.masked_where(~cells, percents)
        axes.imshow(shown, cmap="Blues", vmin=-0.1 * most, vmax=most, interpolation="none")
        for row, col in np.argwhere(cells):
            color = "white" if percents[row, col] > 0.55 * most else "black"
            axes.text(col, row, f"{percents[row, col]:.{int(most < 10)}f}", color=color, ha="center", va="center")
        return image(axes.figure, "A percentage for each cell")
