#!/usr/bin/env python3
"""How often `sweepscope history` finds a lasting shift, and how often one that is not there.

Usage: shift_rates.py SWEEPSCOPE [SERIES]
"""

import json
import math
import random
import subprocess
import sys
from typing import Any

NIGHTS = 30
# The scatter of one night, the step, and the night on which it comes.
CASES = ((0.01, 0.0, 15), (0.03, 0.0, 15), (0.01, -0.05, 15), (0.03, -0.10, 15), (0.03, -0.15, 15), (0.03, -0.15, 27))


def rows_of(model: str, scatter: float, step: float, first: int, rng: random.Random) -> list[dict[str, Any]]:
    return [
        {
            "model": model,
            "hardware": "h200",
            "conc": 8,
            "date": f"2026-03-{night + 1:02}",
            "metrics": {
                "median_tpot": 0.02,
                "tput_per_gpu": 1000 * (1 + step * (night >= first)) * math.exp(rng.gauss(0, scatter)),
            },
        }
        for night in range(NIGHTS)
    ]


def main(program: str, count: int) -> None:
    rng = random.Random(1)
    print("| Nights scatter by | Step | Found, to within two nights | Series with another shift |\n| ---: | --- | ---: | ---: |")
    for scatter, step, first in CASES:
        rows = [row for index in range(count) for row in rows_of(f"m{index}", scatter, step, first, rng)]
        command = [program, "history", "-", "--at", "50", "--format", "json"]
        answer = subprocess.run(command, input=json.dumps(rows), capture_output=True, text=True, check=True)
        found: set[str] = set()
        false: set[str] = set()
        for shift in json.loads(answer.stdout)["shifts"]:
            is_real = step != 0 and abs(int(shift["date"][-2:]) - 1 - first) <= 2
            (found if is_real else false).add(shift["model"])
        what = f"{step:.0%}, {NIGHTS - first} nights ago" if step else "None"
        rate = f"{len(found) / count:.1%}" if step else ""
        print(f"| {scatter:.0%} | {what} | {rate} | {len(false) / count:.1%} |")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 1000)
