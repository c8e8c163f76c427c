#!/usr/bin/env python3
"""How often `sweepscope compare` is wrong, with noise resampled from InferenceX's nightly runs.

Usage: verdict_rates.py SWEEPSCOPE HISTORY.json [TRIALS]
HISTORY.json holds the rows of the InferenceX API's /benchmarks/history.
"""

import json
import math
import random
import statistics
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from datetime import date
from itertools import product
from pathlib import Path
from typing import Any

Row = dict[str, Any]
Pair = tuple[Row, Row]

THROUGHPUTS = ("tput_per_gpu", "input_tput_per_gpu", "output_tput_per_gpu")
SERIES = ("model", "isl", "osl", "hardware", "framework", "precision", "spec_method")
VERDICTS = ("regressed", "mixed", "improved", "inconclusive", "within-noise", "incomplete", "not-comparable")


def grouped(rows: list[Row], key: Callable[[Row], Any]) -> dict[Any, list[Row]]:
    groups: dict[Any, list[Row]] = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return groups


def configuration(row: Row) -> str:
    return json.dumps({key: value for key, value in row.items() if key not in ("metrics", "date", "run_url", "id", "image")})


def consecutive_days(rows: list[Row]) -> Iterator[tuple[list[Row], list[Row]]]:
    days = sorted(grouped(rows, lambda row: date.fromisoformat(row["date"][:10])).items())
    for (earlier, before), (later, after) in zip(days, days[1:]):
        if (later - earlier).days <= 2:
            yield before, after


def is_lasting_gain(pair: Pair, runs: list[Row]) -> bool:
    """Throughput rose by over 15%, and no later run has fallen back."""
    before, after = (row["metrics"]["tput_per_gpu"] for row in pair)
    later = [row["metrics"]["tput_per_gpu"] for row in runs if row["date"] > pair[1]["date"]]
    return after > 1.15 * before and bool(later) and min(later) > 1.15 * before


def noise_pairs(rows: list[Row]) -> list[Pair]:
    return [
        (before[0], after[0])
        for runs in grouped(rows, configuration).values()
        for before, after in consecutive_days(runs)
        if not is_lasting_gain((before[0], after[0]), runs)
    ]


def print_noise(pairs: list[Pair]) -> None:
    print(f"Noise in {len(pairs)} pairs, as 100 x |log ratio|: median, p95, p99; and Hill's exponent of the tail")
    for metric in ("tput_per_gpu", "median_tpot", "median_ttft", "median_e2el", "p99_tpot", "p99_ttft", "p99_e2el", "median_itl", "p99_itl"):
        changes = sorted(100 * abs(math.log(after["metrics"][metric] / before["metrics"][metric])) for before, after in pairs)
        middle, limit, far = (changes[math.ceil(share * len(changes)) - 1] for share in (0.5, 0.95, 0.99))
        exponent = 1 / statistics.mean(math.log(change / limit) for change in changes if change > limit)
        print(f"  {metric:14}", *(f"{each:6.1f}" for each in (middle, limit, far, exponent)))


def verdict(program: str, base: list[Row], candidate: list[Row], *options: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, "base.json"), Path(folder, "candidate.json")]
        for path, rows in zip(paths, (base, candidate)):
            path.write_text(json.dumps(rows))
        done = subprocess.run([program, "compare", *map(str, paths), "--format", "json", *options], capture_output=True, check=False)
    return str(json.loads(done.stdout)["verdict"])


def simulated(sweep: list[Row], pairs: list[Pair], chance: random.Random) -> list[Row]:
    """Each point moves as one real pair did, in all its metrics, forwards or backwards."""
    moved = []
    for row in sweep:
        before, after = chance.sample(chance.choice(pairs), 2)
        shared = [name for name in row["metrics"] if name in before["metrics"] and name in after["metrics"]]
        moved.append({**row, "metrics": {name: row["metrics"][name] * after["metrics"][name] / before["metrics"][name] for name in shared}})
    return moved


def scaled(rows: list[Row], names: tuple[str, ...], factor: float) -> list[Row]:
    return [{**row, "metrics": {name: value * (factor if name in names else 1) for name, value in row["metrics"].items()}} for row in rows]


PLANTS: dict[str, Callable[[list[Row]], list[Row]]] = {
    "no change": lambda rows: rows,
    "all lose 10%": lambda rows: scaled(rows, THROUGHPUTS, 0.9),
    "all lose 4%": lambda rows: scaled(rows, THROUGHPUTS, 0.96),
    "one loses 40%": lambda rows: scaled(rows[:1], THROUGHPUTS, 0.6) + rows[1:],
    "one's TPOT rises 60%": lambda rows: scaled(rows[:1], ("median_tpot",), 1.6) + rows[1:],
}


def print_rates(title: str, verdicts: list[str]) -> None:
    counts = Counter(verdicts)
    print(f"{title:52}", *(f"{100 * counts[each] / len(verdicts):{len(each)}.1f}" for each in VERDICTS), f"of {len(verdicts)}", flush=True)


def print_repeated(program: str, sweep: list[Row], pairs: list[Pair], trials: int) -> None:
    chance = random.Random(2)
    for plant in list(PLANTS)[:3]:
        verdicts = [
            verdict(program, simulated(3 * sweep, pairs, chance), PLANTS[plant](simulated(3 * sweep, pairs, chance))) for _ in range(trials)
        ]
        print_rates(f"{len(sweep)} points with 3 repeats, {plant}", verdicts)


def main(program: str, history: str, trials: str = "1000") -> None:
    rows: list[Row] = json.loads(Path(history).read_text())
    pairs = noise_pairs(rows)
    print_noise(pairs)
    print(f"\n{'Percent of verdicts':52}", *VERDICTS)

    # Real configurations, curve by curve.
    pool = sorted({configuration(before): before for before, _ in pairs}.values(), key=lambda row: [str(row[key]) for key in SERIES])
    chance = random.Random(1)
    for size, plant in [*product([30], PLANTS), *product((1, 3, 100), list(PLANTS)[:2])]:
        sweeps = (pool[start : start + size] for start in (chance.randrange(len(pool) - size) for _ in range(int(trials))))
        verdicts = [verdict(program, sweep, PLANTS[plant](simulated(sweep, pairs, chance))) for sweep in sweeps]
        print_rates(f"{size} points, {plant}", verdicts)
    print_repeated(program, pool[:30], pairs, int(trials))

    curves = [days for runs in grouped(rows, lambda row: tuple(row[key] for key in SERIES)).values() for days in consecutive_days(runs)]
    print_rates("Nightly runs of one curve, default table", [verdict(program, *days, "--allow-missing") for days in curves])
    print_rates("Nightly runs of one curve, noise from the history", [verdict(program, *days, "--allow-missing", "--history", history) for days in curves])


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    main(*sys.argv[1:])
