#!/usr/bin/env python3
"""What a reviewer would write in Python instead. Each imports only what it needs, as that is part of its time."""

from __future__ import annotations

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pandas import DataFrame

PANEL = ["model", "isl", "osl"]
SERIES = ["hardware", "framework", "precision", "spec_method"]
X, Y = "median_intvty", "tput_per_gpu"


def rows_with_fronts(path: str) -> DataFrame:
    import pandas

    with open(path, encoding="utf-8") as file:
        rows = json.load(file)
    frame = pandas.concat([pandas.DataFrame(rows), pandas.DataFrame([row["metrics"] for row in rows])], axis=1)
    frame = frame.dropna(subset=[X, Y]).sort_values([X, Y], ascending=False)
    frame["on_front"] = frame[Y] >= frame.groupby(PANEL + SERIES, dropna=False)[Y].cummax()
    return frame


def front(path: str) -> None:
    frame = rows_with_fronts(path)
    print(frame.loc[frame["on_front"], PANEL + SERIES + [X, Y]].to_json(orient="records"))


def export(path: str, image: str) -> None:
    import matplotlib

    matplotlib.use("Agg")
    from matplotlib import pyplot

    panels = rows_with_fronts(path).groupby(PANEL, dropna=False)
    figure, axes = pyplot.subplots(1, panels.ngroups, figsize=(5 * panels.ngroups, 5), squeeze=False)
    for plot, (key, panel) in zip(axes[0], panels):
        for name, series in panel.groupby(SERIES):
            best = series[series["on_front"]]
            (line,) = plot.plot(best[X], best[Y], marker="o", label=" ".join(name))
            plot.scatter(series[X], series[Y], color=line.get_color(), alpha=0.3)
        plot.set(title=str(key), xlabel=X, ylabel=Y)
        plot.legend(fontsize=4)
    figure.savefig(image, dpi=192)


def parse_yaml(tree: str) -> None:
    import yaml

    for path in Path(tree).rglob("*.y*ml"):
        yaml.load(path.read_bytes(), Loader=yaml.CSafeLoader)


if __name__ == "__main__":
    {"front": front, "export": export, "yaml": parse_yaml}[sys.argv[1]](*sys.argv[2:])
