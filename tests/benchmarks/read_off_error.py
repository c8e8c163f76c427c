#!/usr/bin/env python3
"""The leave-one-out error of several lines between a front's points.

Usage: read_off_error.py SWEEPSCOPE PATH...
Each inner point of each front of each PATH is taken out, and read from the rest.
"""

import json
import math
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator

Front = list[tuple[float, float]]
Line = Callable[[Front, int, float], float]


def fronts_of(program: str, path: str) -> Iterator[Front]:
    done = subprocess.run([program, "front", path, "--format", "json"], capture_output=True, check=False)
    for panel in json.loads(done.stdout)["panels"]:
        for series in panel["series"]:
            yield sorted({(mark["x"], mark["y"]) for mark in series["front"]})


def straight(front: Front, left: int, x: float) -> float:
    (x0, y0), (x1, y1) = front[left : left + 2]
    return y0 + (y1 - y0) * (x - x0) / (x1 - x0)


def monotone_cubic(front: Front, left: int, x: float) -> float:
    """With the slopes of Steffen (1990), as InferenceX's dashboard draws a front."""
    if len(front) == 2:
        return straight(front, left, x)
    widths = [b[0] - a[0] for a, b in zip(front, front[1:])]
    secants = [(b[1] - a[1]) / width for a, b, width in zip(front, front[1:], widths)]
    inner = [
        math.copysign(min(2 * abs(s0), 2 * abs(s1), abs(s0 * w1 + s1 * w0) / (w0 + w1)), s0)
        for s0, s1, w0, w1 in zip(secants, secants[1:], widths, widths[1:])
    ]
    slopes = [(3 * secants[0] - inner[0]) / 2, *inner, (3 * secants[-1] - inner[-1]) / 2]
    t = (x - front[left][0]) / widths[left]
    bend = (1 - t) * (slopes[left] - secants[left]) - t * (slopes[left + 1] - secants[left])
    return straight(front, left, x) + widths[left] * t * (1 - t) * bend


def in_logarithms(line: Line, of_x: bool, of_y: bool) -> Line:
    to_x, to_y = (math.log if is_log else float for is_log in (of_x, of_y))
    return lambda front, left, x: (math.exp if of_y else float)(line([(to_x(a), to_y(b)) for a, b in front], left, to_x(x)))


LINES: dict[str, Line] = {
    "straight": straight,
    "monotone cubic": monotone_cubic,
    "straight in log x": in_logarithms(straight, True, False),
    "monotone cubic in log x": in_logarithms(monotone_cubic, True, False),
    "straight in log y": in_logarithms(straight, False, True),
    "straight in both logs": in_logarithms(straight, True, True),
}


def main(program: str, *paths: str) -> None:
    fronts = [front for path in paths for front in fronts_of(program, path) if len(front) > 2]
    print(f"{sum(len(front) - 2 for front in fronts)} points of {len(fronts)} fronts; median error and mean |error|, as 100 x log ratio")
    for name, line in LINES.items():
        errors = [
            100 * math.log(line(front[:i] + front[i + 1 :], i - 1, front[i][0]) / front[i][1])
            for front in fronts
            for i in range(1, len(front) - 1)
        ]
        print(f"  {name:24}{statistics.median(errors):+6.1f}{statistics.mean(map(abs, errors)):6.1f}")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
