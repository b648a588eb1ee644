"""How figures are written."""

import math

ABSENT = "–"


def three_figures(value: float) -> str:
    """Three significant figures, but no digit of a whole number is dropped."""
    rounded = abs(float(f"{value:.3g}"))
    return f"{value:,.{max(0, 2 - math.floor(math.log10(rounded)))}f}" if value else "0"


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"
