"""The bars of the report, in SVG. Positions are percentages, so a bar fits any width."""

_UNITS = (("GB", 2**30), ("MB", 2**20), ("KB", 2**10))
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
