#!/usr/bin/env python3
"""The load generator's timing error and CPU cost, beside a Python aiohttp client, against a server of known timing."""

from __future__ import annotations

import argparse
import asyncio
import json
import multiprocessing
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import aiohttp
from timed_server import CHUNKS, FIRST_TOKEN_S, GAP_S, serve

MOST_ERROR_MS = 5.0
MOST_CPU_SHARE = 2 / 3


@dataclass
class Observed:
    ttfts: list[float]
    cpu_s: float


@dataclass
class Figures:
    median_error_ms: float
    p99_error_ms: float
    cpu_us_per_chunk: float
    streams_at_once: float


def bodies(count: int) -> list[dict[str, object]]:
    """The server knows each request by its "user"."""
    messages = [{"role": "user", "content": "word " * 100}]
    return [{"user": str(index), "messages": messages, "max_tokens": CHUNKS} for index in range(count)]


def cpu_s(who: int) -> float:
    usage = resource.getrusage(who)
    return usage.ru_utime + usage.ru_stime


def observe_sweepscope(binary: str, url: str, streams: int, count: int) -> Observed:
    """The CPU is that of the whole process: starting, checking the plan, saving and summarising too."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "rows.jsonl").write_text("".join(json.dumps(body) + "\n" for body in bodies(count)))
        plan = {"model": "m", "endpoint": url, "workload": {"replay": "rows.jsonl"}, "conc": streams, "warmup": 0, "gate": False}
        (folder / "plan.yaml").write_text(json.dumps(plan))
        before = cpu_s(resource.RUSAGE_CHILDREN)
        done = subprocess.run([binary, "run", folder / "plan.yaml", "-o", folder / "run"], capture_output=True, text=True)
        spent = cpu_s(resource.RUSAGE_CHILDREN) - before
        if done.returncode != 0:
            sys.exit(done.stderr)
        result = json.loads(next((folder / "run/points").iterdir()).read_text())
    if result["total_output_tokens"] != count * CHUNKS:
        sys.exit(f"sweepscope counted {result['total_output_tokens']} tokens of {count * CHUNKS}")
    return Observed(result["ttfts"], spent)


async def stream_with_aiohttp(session: aiohttp.ClientSession, url: str, body: dict[str, object]) -> float:
    """As the usual clients do it: the clock starts before connecting, and each event is parsed and stamped."""
    stamps: list[float] = []
    start = time.perf_counter()
    async with session.post(url + "/v1/chat/completions", json=body | {"stream": True}) as reply:
        async for line in reply.content:
            if line.startswith(b"data: {"):
                choices = json.loads(line[6:])["choices"]
                if choices and choices[0]["delta"].get("content"):
                    stamps.append(time.perf_counter())
    if len(stamps) != CHUNKS:
        sys.exit(f"aiohttp saw {len(stamps)} chunks of {CHUNKS}")
    return stamps[0] - start


def observe_aiohttp(url: str, streams: int, count: int) -> Observed:
    """The CPU is that of the requests alone, without starting Python."""

    async def send_all() -> list[float]:
        slots = asyncio.Semaphore(streams)
        async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:

            async def send(body: dict[str, object]) -> float:
                async with slots:
                    return await stream_with_aiohttp(session, url, body)

            return await asyncio.gather(*(send(body) for body in bodies(count)))

    before = cpu_s(resource.RUSAGE_SELF)
    ttfts = asyncio.run(send_all())
    return Observed(ttfts, cpu_s(resource.RUSAGE_SELF) - before)


def measure(observe: Callable[[str], Observed], count: int, cores: list[int]) -> Figures:
    ours, theirs = multiprocessing.Pipe()
    server = multiprocessing.Process(target=serve, args=(theirs, count, cores[-1]), daemon=True)
    server.start()
    observed = observe(f"http://127.0.0.1:{ours.recv()}")
    true_ttfts, streams_at_once = ours.recv()
    server.join()
    errors = [1000 * abs(seen - true_ttfts[index]) for index, seen in enumerate(observed.ttfts)]
    p99 = statistics.quantiles(errors, n=100)[98]
    return Figures(statistics.median(errors), p99, 1e6 * observed.cpu_s / (count * CHUNKS), streams_at_once)


def median_of(rounds: list[Figures]) -> Figures:
    return Figures(*map(statistics.median, zip(*(vars(figures).values() for figures in rounds))))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("--streams", type=int, default=512)
    parser.add_argument("--waves", type=int, default=4)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    streams, count = options.streams, options.streams * options.waves
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65536), most_files))
    cores = sorted(os.sched_getaffinity(0))
    os.sched_setaffinity(0, cores[:1])

    own_rounds, peer_rounds = [], []
    for _ in range(options.rounds):
        own_rounds.append(measure(lambda url: observe_sweepscope(options.binary, url, streams, count), count, cores))
        peer_rounds.append(measure(lambda url: observe_aiohttp(url, streams, count), count, cores))
    own, peer = median_of(own_rounds), median_of(peer_rounds)

    print(f"{count} requests, {streams} at once; first token after {FIRST_TOKEN_S * 1000:.0f} ms, then", end=" ")
    print(f"{CHUNKS} chunks {GAP_S * 1000:.0f} ms apart; median of {options.rounds} rounds\n")
    print(f"{'Client':<16}{'TTFT error p50':>16}{'p99':>12}{'CPU a chunk':>14}{'Server saw':>12}")
    for name, row in (("sweepscope", own), (f"aiohttp {aiohttp.__version__}", peer)):
        errors = f"{row.median_error_ms:>13.2f} ms{row.p99_error_ms:>9.2f} ms"
        print(f"{name:<16}{errors}{row.cpu_us_per_chunk:>11.1f} µs{row.streams_at_once:>12.0f}")
    share = own.cpu_us_per_chunk / peer.cpu_us_per_chunk
    is_exact, is_cheap = own.median_error_ms < MOST_ERROR_MS, share <= MOST_CPU_SHARE
    print(f"\nMedian TTFT error under {MOST_ERROR_MS:.0f} ms: {'yes' if is_exact else 'NO'}")
    print(f"At most two thirds of aiohttp's CPU a chunk: {'yes' if is_cheap else 'NO'}, {share:.2f}")
    return 0 if is_exact and is_cheap else 1


if __name__ == "__main__":
    sys.exit(main())
