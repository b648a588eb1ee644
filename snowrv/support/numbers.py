"""How figures are written."""

import math

ABSENT = "–"


def significant(value: float, digits: int) -> str:
    """So many significant figures, but no digit of a whole number is dropped."""
    rounded = abs(float(f"{value:.{digits}g}"))
    return f"{value:,.{max(0, digits - 1 - math.floor(math.log10(rounded)))}f}" if value else "0"


def three_figures(value: float) -> str:
    return significant(value, 3)


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"
