"""The rows as one plain-text table."""

from .harness import Row

_HEADER = [
    "measure",
    "graph",
    "ours",
    "peer",
    "",
    "ratio",
    "target",
    "met",
    "floor",
    "result",
    "details",
]


def _number(value: float | None, suffix: str = "") -> str:
    if value is None:
        return ""
    return (f"{value:.0f}" if value >= 1000 else f"{value:.3g}") + suffix


def _cells(row: Row) -> list[str]:
    return [
        row.measure,
        row.graph,
        _number(row.ours, f" {row.unit}"),
        _number(row.peer, f" {row.unit}"),
        row.peer_name,
        _number(row.ratio, "x"),
        _number(row.target_ratio, "x") or _number(row.target, f" {row.unit}"),
        {True: "yes", False: "NO", None: ""}[row.met],
        "" if row.floor_share is None else f"{row.floor_share:.0%}",
        {True: "exact", False: "WRONG", None: ""}[row.correct],
        ", ".join(f"{name} {_number(value)}" for name, value in row.details.items()),
    ]


def format_table(rows: list[Row]) -> str:
    lines = [_HEADER, *map(_cells, rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
