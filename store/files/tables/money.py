"""A column of money, in any currency, and in full, in thousands or in millions."""

import re

from store.errors import ReadError
from store.files.tables import cells

_THOUSAND = 1e3
_MILLION = 1e6
_CODES = "usd|cad|eur|euros?|gbp|sek|nok|dkk|chf|czk|rub|pln|kr|kronor|dollars?"
_IN_THOUSANDS = "000s?|thousands?|k|tkr|tsek|teur"
_IN_MILLIONS = "millions?|mill?|mio|mn|mm|m|mkr"
_HEADING_UNITS = re.compile(rf"(?:in|us|{_CODES}|(?P<k>{_IN_THOUSANDS})|(?P<m>{_IN_MILLIONS}))+$")
_CURRENCY = rf"[a-z]{{0,3}}\s*[$€£₽]|(?:{_CODES}|kč|zł|fr)\.?"
_MONEY = re.compile(
    rf"(?:{_CURRENCY})?\s*(?P<digits>.*?)\s*"
    rf"(?:(?P<k>k|tkr|tsek|thousand)|(?P<m>{_IN_MILLIONS}))?\.?\s*(?:[:,.]-)?\s*(?:{_CURRENCY})?",
    re.IGNORECASE,
)
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,]\d{3})+")
_BELOW_100 = re.compile(r"\d{0,2}[.,]\d+|\d\d?")


def without_units(heading: str) -> str:
    """`salary` for the key of `Salary ($000)` or `Salary in SEK`."""
    return _HEADING_UNITS.sub("", heading)


def read_amounts(heading: str, column: dict[int, str]) -> dict[int, float | None]:
    """The amount on each line. A cell such as `TBD` is unknown, but a column of nothing else is an error."""
    scale = _scale(heading, list(column.values()))
    amounts: dict[int, float | None] = {}
    unreadable = []
    for line, cell in column.items():
        try:
            amounts[line] = _amount(cell, scale)
        except ValueError as error:
            amounts[line] = None
            unreadable.append(f"line {line}: {cell!r} {error}")
        if (amounts[line] or 0) < 0:
            raise ReadError(f"line {line}: {cell!r} is below zero")
    if unreadable and all(amount is None for amount in amounts.values()):
        raise ReadError(unreadable[0])
    return amounts


def _scale(heading: str, column: list[str]) -> float:
    """What the heading says; or else millions, if most amounts are such as `0.925` and `7.25`."""
    units = _HEADING_UNITS.search(cells.key(heading))
    if units and (units["k"] or units["m"]):
        return _THOUSAND if units["k"] else _MILLION
    matches = filter(None, map(_MONEY.fullmatch, column))
    bare = [match["digits"] for match in matches if not (match["k"] or match["m"])]
    amounts = [digits for digits in bare if re.search("[1-9]", digits)]
    small = list(filter(_BELOW_100.fullmatch, amounts))
    # `45,000` beside `450,000` is in full; only an amount such as `7.25` speaks for millions.
    if 2 * len(small) <= len(amounts):
        return 1
    if not all(map(_GROUPED.fullmatch, small)):
        return _MILLION
    if len(small) < len(amounts):
        return 1
    raise ReadError(f"{small[0]!r} may be in millions or not; write salaries in full, such as 925000")


def _amount(cell: str, scale: float) -> float | None:
    """`$925,000`, `925.000 €`, `925 000 kr`, `925k` and `0.925M` are the same."""
    match = _MONEY.fullmatch(cells.text(cell))
    assert match is not None  # `digits` takes any text
    digits = match["digits"]
    if match["k"] or match["m"]:
        scale = _THOUSAND if match["k"] else _MILLION
    elif scale == _MILLION and not _BELOW_100.fullmatch(digits):
        scale = 1  # written in full among millions
    last_mark = "".join(re.findall("[.,]", digits)[-1:]) or "."
    if scale < _MILLION and _GROUPED.fullmatch(digits):
        amount = cells.number(digits, decimal="," if last_mark == "." else ".")
    else:
        amount = cells.number(digits, decimal=last_mark)
    return amount and round(amount * scale, 2)
