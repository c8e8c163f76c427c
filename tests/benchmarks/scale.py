#!/usr/bin/env python3
"""Sweepscope's time and memory at scale, each beside its peer from the same run."""

from __future__ import annotations

import argparse
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Any

PEERS = [sys.executable, "-B", Path(__file__).with_name("peers.py")]
ROWS = "results/inferencex-api/vngcloud_InferenceX-app/benchmarks.json"
TREE = "recipes/tree-2026-08"

Command = list[str | Path]


@dataclass
class Cost:
    seconds: float
    megabytes: float
    cpu_seconds: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


@dataclass
class Bench:
    binary: Path
    corpus: Path
    work: Path
    rounds: int

    def once(self, command: Command) -> Cost:
        # A child of this process would start out with its peak of memory.
        peak = self.work / "peak"
        start = time.perf_counter()
        done = subprocess.run(["time", "-q", "-f", "%M %U %S", "-o", peak, *command], stdout=subprocess.DEVNULL, check=False)
        seconds = time.perf_counter() - start
        if done.returncode > 1 or (done.returncode == 1 and not {"lint", "compare"} & set(command)):
            sys.exit(f"failed: {command}")
        kilobytes, user, system = map(float, peak.read_text().split())
        return Cost(seconds, kilobytes / 1024, user + system)

    def costs(self, *commands: Command, rounds: int = 0) -> list[Cost]:
        """Medians. The commands take turns, so that a busy moment hurts all alike."""
        turns = [[self.once(command) for command in commands] for _ in range(rounds or self.rounds)]
        return [Cost(*map(statistics.median, zip(*map(astuple, own)))) for own in zip(*turns)]

    def inside(self, *arguments: str | Path) -> dict[str, float]:
        program = self.binary.with_name("sweepscope_in_process")
        done = subprocess.run([program, *arguments], capture_output=True, text=True, check=True)
        return {name: float(value) for name, value in map(str.split, done.stdout.splitlines())}

    def write_array(self, name: str, rows: Iterable[object]) -> Path:
        with (self.work / name).open("w", encoding="utf-8") as file:
            for index, row in enumerate(rows):
                file.write(("[" if index == 0 else ", ") + json.dumps(row))
            file.write("]")
        return self.work / name

    def api_rows(self, models: int) -> Path:
        rows = json.loads((self.corpus / ROWS).read_text(encoding="utf-8"))
        name = f"rows-{models}.json"
        if (self.work / name).exists():
            return self.work / name
        return self.write_array(name, ({**row, "model": f"model-{i}"} for i in range(models) for row in rows))


def report(work: str, ours: object, peer: object, result: str) -> None:
    print(f"| {work} | {ours} | {peer} | {result} |", flush=True)


def front(bench: Bench) -> None:
    rows = bench.api_rows(230)
    command: Command = [bench.binary, "front", rows, "--format", "json"]
    ours, peer = bench.costs(command, [*PEERS, "front", rows])
    speed, memory = peer.seconds / ours.seconds, ours.megabytes / peer.megabytes
    work = f"`front` of 100,050 API rows ({rows.stat().st_size / 1e6:.0f} MB)"
    report(work, ours, f"`json` and pandas: {peer}", f"{speed:.1f}x as fast")
    report("Its memory", "", "", f"{memory:.2f} of the peer's")


def lint(bench: Bench) -> None:
    tree = bench.corpus / TREE
    ours, peer = bench.costs([bench.binary, "lint", tree], [*PEERS, "yaml", tree])
    speed = peer.seconds / ours.seconds
    report("`lint` of a checkout", ours, f"PyYAML's C loader: {peer}", f"{speed:.1f}x as fast")


def with_noise(bench: Bench, rows: Path) -> Path:
    """The same rows with up to 1% of noise."""
    chance = random.Random(1)

    def changed(row: dict[str, Any]) -> dict[str, Any]:
        factor = chance.uniform(0.99, 1.01)
        metrics = {key: value * factor if isinstance(value, float) else value for key, value in row["metrics"].items()}
        return row | {"metrics": metrics}

    return bench.write_array("noisy-" + rows.name, map(changed, json.loads(rows.read_text(encoding="utf-8"))))


def arms_file(bench: Bench, arms: int, side: int) -> Path:
    chance = random.Random(side)
    row = {"model_id": "finch", "completed": 200, "total_input_tokens": 200_000, "total_output_tokens": 20_000}
    rows = (
        row | {"label": f"arm-{arm}", "max_concurrency": load, "output_throughput": 50 * load * speed, "median_tpot_ms": 20 / speed}
        for arm in range(arms)
        for load in (1, 2, 4, 8, 16, 32, 64, 128)
        for speed in [chance.uniform(0.99, 1.01) * (1 - load / 500)]
    )
    return bench.write_array(f"arms-{arms}-{side}.json", rows)


def compare(bench: Bench) -> None:
    few, many = bench.costs(*([bench.binary, "compare", arms_file(bench, n, 0), arms_file(bench, n, 1)] for n in (200, 2000)), rounds=3)
    growth = many.cpu_seconds / few.cpu_seconds
    ours, peer = f"{many.cpu_seconds:.2f} s of CPU", f"200 arms: {few.cpu_seconds:.2f} s"
    report("`compare` of 2,000 arms at 8 loads", ours, peer, f"{growth:.1f}x the CPU")

    rows = bench.api_rows(230)
    both: Command = [bench.binary, "compare", rows, with_noise(bench, rows), "--format", "json"]
    pairs, one = bench.costs(both, [bench.binary, "front", rows, "--format", "json"], rounds=3)
    times = pairs.seconds / one.seconds, pairs.megabytes / one.megabytes
    result = f"{times[0]:.1f}x the time, {times[1]:.1f}x the memory"
    report("`compare` of twice 100,050 API rows", pairs, f"`front` of one side: {one}", result)

    rows = bench.api_rows(46)
    noisy = with_noise(bench, rows)
    whole: Command = [bench.binary, "export", noisy, "--base", rows, "-o", bench.work / "report"]
    written, judged = bench.costs(whole, [bench.binary, "compare", rows, noisy, "--format", "json"], rounds=1)
    memory, cores = written.megabytes / judged.megabytes, written.cpu_seconds / written.seconds
    result = f"{memory:.1f}x the memory, on {cores:.1f} cores"
    report("`export --base` of twice 20,010 API rows", written, f"`compare`: {judged}", result)


def export(bench: Bench) -> None:
    rows, image = bench.corpus / ROWS, bench.work / "chart.png"
    ours, peer = bench.costs([bench.binary, "export", rows, "-o", image], [*PEERS, "export", rows, image.with_stem("peer")])
    speed = peer.seconds / ours.seconds
    report("`export` of 435 rows to PNG", ours, f"pandas, matplotlib: {peer}", f"{speed:.1f}x as fast")


def scattered_row(index: int, chance: random.Random) -> dict[str, object]:
    speed = chance.uniform(10, 200)
    row = {"hw": ["h100", "h200", "b200", "mi355x"][index % 4], "infmax_model_prefix": "finch", "isl": 1024, "osl": 1024}
    return row | {"conc": index + 1, "median_tpot": 1 / speed, "tput_per_gpu": chance.uniform(1, 210 - speed) * 40}


def window(bench: Bench) -> None:
    chance = random.Random(1)
    times = bench.inside("gestures", bench.write_array("cloud.json", (scattered_row(i, chance) for i in range(50_000))))
    for gesture in ("pan", "zoom", "hover"):
        speed = times["scatter"] / times[gesture]
        work, peer = f"{gesture.capitalize()} on {times['marks']:,.0f} points", f"`QScatterSeries`: {times['scatter']:.0f} ms a paint"
        report(work, f"{times[gesture]:.1f} ms", peer, f"{speed:.1f}x as fast")
    many = bench.inside("open", bench.api_rows(230))
    for what, block in (("opening those", times["block"]), ("opening and working every page on the API rows", max(many.values()))):
        report(f"The window's longest stall, {what}", f"{block:.0f} ms", "", "")


def small_files(bench: Bench, count: int) -> Path:
    chance, folder = random.Random(1), bench.work / f"files-{count}"
    folder.mkdir()
    for index in range(count):
        (folder / f"agg_{index}.json").write_text(json.dumps(scattered_row(index, chance)), encoding="utf-8")
    return folder


def per_request_file(bench: Bench, megabytes: int) -> Path:
    chance = random.Random(1)
    gaps = json.dumps([chance.uniform(0.01, 0.03) for _ in range(1000)])
    count = megabytes * 1_000_000 // len(gaps)
    head = {"model_id": "finch", "completed": count, "output_throughput": 900.0, "max_concurrency": 16}
    head |= {"median_tpot_ms": 20.0, "ttfts": [chance.uniform(0.1, 0.2) for _ in range(count)], "output_lens": [1001] * count}
    path = bench.work / f"requests-{megabytes}.json"
    path.write_text(json.dumps(head)[:-1] + ', "itls": [' + ", ".join([gaps] * count) + "]}", encoding="utf-8")
    return path


def growth(bench: Bench) -> None:
    cases: dict[str, Callable[[int], Path]] = {
        "1,000,500 rows": lambda tenths: bench.api_rows(230 * tenths),
        "10,000 small files": lambda tenths: small_files(bench, 1000 * tenths),
        "a per-request file of 500 MB": lambda tenths: per_request_file(bench, 50 * tenths),
    }
    for what, make in cases.items():
        tenth, whole = bench.costs(*([bench.binary, "front", make(n), "--format", "json"] for n in (1, 10)), rounds=3)
        times = whole.seconds / tenth.seconds, whole.megabytes / tenth.megabytes
        result = f"{times[0]:.1f}x the time, {times[1]:.1f}x the memory"
        report(f"`front` of {what}", whole, f"A tenth of it: {tenth}", result)


def main() -> None:
    parts = {part.__name__: part for part in (front, lint, compare, export, window, growth)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(parts)}; default: all")
    parser.add_argument("--corpus", type=Path, default=Path("../shared/corpus"), help=f"holds {ROWS} and {TREE}")
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()
    if not (options.corpus / ROWS).exists() or not set(options.parts) <= set(parts):
        parser.error("the corpus is not there, or a part is not known; see --help")
    print("| Work | Sweepscope | Peer | Result |\n| --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as work:
        for name in options.parts or parts:
            parts[name](Bench(options.binary, options.corpus, Path(work), options.rounds))


if __name__ == "__main__":
    main()
