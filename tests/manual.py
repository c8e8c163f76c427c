"""Checks the manual's links and anchors, and that each `console` block shows what its commands really print.

Usage: manual.py SWEEPSCOPE [PAGE...]

In a `console` block a command follows "$ ", and what it prints follows the command, standard error included. "..." on a
line of its own stands for any lines, and within a line for any text. A status other than 0 must be shown with `echo $?`.
`cat FILE` of a file that is not there writes it, from the lines shown. A page's blocks run in order, in one empty folder.
"""

import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote, urlsplit

ROOT = Path(__file__).resolve().parent.parent
FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.M | re.S)
SHOW_STATUS = "echo $?"


@dataclass
class Step:
    line: int
    command: str
    shown: list[str] = field(default_factory=list)


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def prose_of(page: Path) -> str:
    return FENCED.sub(lambda block: "\n" * block[0].count("\n"), page.read_text(encoding="utf-8"))


def anchors_of(page: Path) -> set[str]:
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)$", prose_of(page), re.M)
    counts = Counter(re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings)
    return {f"{slug}-{i}" if i else slug for slug, count in counts.items() for i in range(count)}


def links_of(page: Path) -> Iterator[tuple[int, Path, str]]:
    """The line, file and anchor of each link within the project."""
    text = re.sub(r"`[^`\n]*`", "", prose_of(page))
    for link in re.finditer(r"\]\(([^)\s]+)\)", text):
        url = urlsplit(link[1])
        if not url.scheme:
            target = (page.parent / unquote(url.path)).resolve() if url.path else page
            yield line_at(text, link.start()), target, url.fragment


def dead_links(page: Path) -> Iterator[str]:
    for line, target, anchor in links_of(page):
        if not target.exists():
            yield f"{page}:{line}: there is no {target}"
        elif anchor and anchor not in anchors_of(target):
            yield f"{page}:{line}: {target.name} has no heading #{anchor}"


def steps_of(page: Path) -> list[Step]:
    text = page.read_text(encoding="utf-8")
    steps: list[Step] = []
    for block in FENCED.finditer(text):
        lines = block[2].splitlines() if block[1] == "console" else []
        for number, line in enumerate(lines, line_at(text, block.start(2))):
            if line.startswith("$ "):
                steps.append(Step(number, line[2:]))
            elif steps[-1].command.endswith("\\"):
                steps[-1].command += "\n" + line
            else:
                steps[-1].shown.append(line)
    return steps


def shows(shown: list[str], printed: str) -> bool:
    def pattern_of(line: str) -> str:
        return r"(?:.*\n)*?" if line == "..." else ".*".join(map(re.escape, line.split("..."))) + r" *\n"

    return re.fullmatch("".join(map(pattern_of, shown)), printed) is not None


def wrong_output(page: Path, program: Path) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        folder = home / "work"
        folder.mkdir()
        (home / "sweepscope").symlink_to(program)
        environment = {name: value for name, value in os.environ.items() if name.endswith("SAN_OPTIONS")}
        environment |= {"PATH": f"{home}:{os.environ['PATH']}", "HOME": scratch, "LC_ALL": "C.UTF-8"}
        steps = steps_of(page)
        status = 0
        for step, following in zip(steps, [step.command for step in steps[1:]] + [""]):
            if (named := re.fullmatch(r"cat (\S+)", step.command)) and not (file := folder / named[1]).exists():
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_text("".join(line + "\n" for line in step.shown), encoding="utf-8")
            if named := re.fullmatch(r"cd (\S+)", step.command):
                folder /= named[1]
                continue
            done = subprocess.run(
                ["bash", "-o", "pipefail", "-c", f"(exit {status}); {step.command}"],
                cwd=folder, env=environment, timeout=120, encoding="utf-8", check=False,
                stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
            )
            status = done.returncode
            if not shows(step.shown, done.stdout):
                yield f"{page}:{step.line}: `{step.command}` prints otherwise:\n{done.stdout}"
            if status != 0 and following != SHOW_STATUS:
                yield f"{page}:{step.line}: `{step.command}` ends with status {status}, which the page does not show"


def unlisted(pages: list[Path]) -> Iterator[str]:
    listed = {target for _, target, _ in links_of(ROOT / "README.md")}
    return (f"{page}: the README does not link to it" for page in pages if page.parent.name == "docs" and page not in listed)


def main(program: str, *named: str) -> int:
    pages = [Path(name).resolve() for name in named] or sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
    faults = [] if named else list(unlisted(pages))
    for page in pages:
        faults += [*dead_links(page), *wrong_output(page, Path(program).resolve())]
    links = sum(len(list(links_of(page))) for page in pages)
    commands = sum(len(steps_of(page)) for page in pages)
    print(*faults, f"{len(pages)} pages, {links} links, {commands} commands: {len(faults)} wrong", sep="\n")
    return 1 if faults or not links else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
