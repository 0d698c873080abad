"""Draws an iteration's times as SVG: `python -m bench.chart RESULTS.json [GPU|CPU] > FILE`."""

import json
import sys
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any

_COLOURS = "#0b6bcb", "#8a94a0", "#c5ccd4"
_LEFT, _TOP, _BAR_WIDTH, _BAR_HEIGHT, _GROUP_HEIGHT = 90, 64, 480, 16, 66


def _text(x: float, y: float, words: str) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}">{escape(words)}</text>'


def _bar(x: float, y: float, width: float, colour: str, label: str) -> str:
    box = f'<rect x="{x}" y="{y}" width="{width:.0f}" height="{_BAR_HEIGHT - 2}" fill="{colour}"/>'
    return box + _text(x + width + 6, y + 12, label)


def _elements(rows: list[dict[str, Any]]) -> Iterator[str]:
    yield '<rect width="100%" height="100%" fill="white"/>'
    yield _text(12, 22, "Time of one iteration; each graph has its own scale. Shorter is better.")
    series = dict(zip(["linkrank, exact", *rows[0]["details"]], _COLOURS, strict=False))
    for index, (name, colour) in enumerate(series.items()):
        yield _bar(_LEFT + 170 * index, 34, 14, colour, name)
    for group, row in enumerate(rows):
        top = _TOP + group * _GROUP_HEIGHT
        yield _text(12, top + _BAR_HEIGHT + 12, row["graph"])
        times = row["ours"], *row["details"].values()
        for index, (time, colour) in enumerate(zip(times, series.values(), strict=True)):
            width = _BAR_WIDTH * time / max(times)
            yield _bar(_LEFT, top + index * _BAR_HEIGHT, width, colour, f"{time:.3g} ms")


def chart(results: Path, device: str = "GPU") -> str:
    measure = f"{device} iteration, plain"
    rows = [row for row in json.loads(results.read_text())["rows"] if row["measure"] == measure]
    if not rows:
        sys.exit(f"{results} has no row '{measure}'")
    size = f'width="660" height="{_TOP + len(rows) * _GROUP_HEIGHT}"'
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13">'
    )
    return "\n".join([opening, *_elements(rows), "</svg>"])


if __name__ == "__main__":
    print(chart(Path(sys.argv[1]), *sys.argv[2:3]))
