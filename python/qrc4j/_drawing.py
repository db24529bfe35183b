"""Draws the numbers of a figure with Matplotlib."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from . import _java


def _text(value: object) -> str:
    """A dollar sign would start a formula."""
    return str(value).replace("$", r"\$")


def draw(table: pd.DataFrame, form: list[str], ax: Axes | None, panel: str | None) -> Axes:
    ax = ax or plt.gca()
    table = table.fillna({"series": ""})
    if form[0] == "heat-map":
        _heat_map(table, ax, panel, "signed" in form)
    elif form[0] in ("strip", "forest"):
        _rows(table, ax, form[0] == "forest")
    else:
        _lines(table, ax, form)
    return ax


def _rows(table: pd.DataFrame, ax: Axes, against_zero: bool) -> None:
    value, names = table.columns[2], list(table["series"].unique())
    for row, name in enumerate(names):
        own = table[table["series"] == name]
        for mark, marker in [("value", "."), ("left out", "x")]:
            dots = own.loc[own["mark"] == mark, value]
            ax.plot(dots, row + np.linspace(-0.25, 0.25, len(dots)), marker, color=f"C{row}", alpha=0.5)
        mean = own[own["mark"] == "mean"].iloc[0]
        ax.plot([mean["low"], mean["high"]], [row, row], color="black")
        ax.plot(mean[value], row, "o", color="black")
    if against_zero:
        ax.axvline(0, color="grey", linestyle="dashed")
    ax.set_yticks(range(len(names)), [_text(name) for name in names])
    ax.set(xlabel=_text(value), ylim=(len(names) - 0.5, -0.5))


def _lines(table: pd.DataFrame, ax: Axes, form: list[str]) -> None:
    x, y = table.columns[1:3]
    for name, own in table.groupby("series", sort=False):
        style = "." if form[0] == "scatter" else ".-" if len(own) <= 30 else "-"
        (line,) = ax.plot(own[x], own[y], style, label=_text(name))
        if own["low"].notna().any():
            ax.fill_between(own[x], own["low"], own["high"], color=line.get_color(), alpha=0.2, linewidth=0)
    ax.set(xlabel=_text(x), ylabel=_text(y))
    ax.set(**{f"{axis}scale": "log" for axis in "xy" if f"log-{axis}" in form})
    if table["series"].nunique() > 1:
        ax.legend()


def _heat_map(table: pd.DataFrame, ax: Axes, panel: str | None, signed: bool) -> None:
    x, y, value = table.columns[1:4]
    panels = list(table["series"].unique())
    if panel is not None and panel not in panels:
        raise _java.InputError(f"panel: it must be one of {panels}, but is {panel!r}")
    own = table[table["series"] == (panel or panels[0])]
    grid = own.pivot(index=y, columns=x, values=value).reindex(index=own[y].unique(), columns=own[x].unique())
    image = ax.imshow(grid, origin="lower", aspect="auto", cmap="RdBu_r" if signed else "viridis")
    if signed:
        image.set_clim(-own[value].abs().max(), own[value].abs().max())
    ax.set_xticks(range(grid.shape[1]), [_text(name) for name in grid.columns], rotation=90 * (grid.shape[1] > 8))
    ax.set_yticks(range(grid.shape[0]), [_text(name) for name in grid.index])
    ax.set(xlabel=_text(x), ylabel=_text(y), title=_text(panel or panels[0]))
    ax.figure.colorbar(image, ax=ax, label=_text(value))
