"""The SVG of the report. Positions are percentages, so a chart fits any width and its text keeps its size."""

from collections.abc import Sequence

from ledgerlint.features.report.growth import Point

_UNITS = (("GB", 2**30), ("MB", 2**20), ("KB", 2**10))
_MOST_GRID_LINES = 5
_THINNEST = 0.004


def amount(size: float) -> str:
    for name, unit in _UNITS:
        if size >= unit:
            return f"{size / unit:,.1f}".removesuffix(".0") + f"\u00a0{name}"
    return f"{size:,.0f}\u00a0B"


def bar(label: str, full: float, *parts: tuple[str, float, float]) -> str:
    """Each part has a CSS class, a start and a length, in the unit of which `full` fills the width."""
    shapes = (
        f'<rect class="{kind}" x="{start / full:.1%}" width="{max(length / full, _THINNEST):.1%}" height="100%"/>'
        for kind, start, length in parts
        if length > 0
    )
    return f'<svg class="bar" role="img" aria-label="{label}">{"".join(shapes)}</svg>'


def growth_chart(points: Sequence[Point]) -> str:
    """Two or more days, as steps: a size holds until the next commit."""
    first, last = points[0].day, points[-1].day
    largest = max(point.size for point in points)
    step = 1 << (largest // _MOST_GRID_LINES).bit_length()  # A power of two is round in every unit.
    top = (largest // step + 1) * step
    spots = [((point.day - first) / (last - first) * 100, 100 - point.size * 100 / top) for point in points]
    line = f"M0 {spots[0][1]:.2f}" + "".join(f"H{x:.2f}V{y:.2f}" for x, y in spots[1:])
    grid = "".join(_grid_line(size, 100 - size * 100 / top) for size in range(0, top + 1, step))
    axis = f'<text y="100%" dy="20">{first}</text><text x="100%" y="100%" dy="20" text-anchor="end">{last}</text>'
    return (
        f'<div class="plot"><svg role="img" aria-label="Size of the ledgers from {first} to {last}">{grid}{axis}'
        '<svg viewBox="0 0 100 100" preserveAspectRatio="none">'
        f'<path class="area" d="{line}V100H0Z"/><path class="line" d="{line}"/></svg>'
        f'<circle cx="100%" cy="{spots[-1][1]:.2f}%" r="4"/></svg></div>'
    )


def _grid_line(size: int, y: float) -> str:
    return (
        f'<line class="grid" x1="0" x2="100%" y1="{y:.2f}%" y2="{y:.2f}%"/>'
        f'<text x="-8" y="{y:.2f}%" dy="4" text-anchor="end">{amount(size)}</text>'
    )
