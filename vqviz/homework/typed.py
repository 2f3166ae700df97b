"""What a student typed in a box. Each reader gives None for what it cannot make out."""

import re
import unicodedata


def as_number(text: str) -> float | None:
    """2,5 and 2.50 and 5/2 and 2 1/2 are one number."""
    text = unicodedata.normalize("NFKC", re.sub("([¼½¾])", r" \1", text))
    text = text.replace("⁄", "/").replace(",", ".").strip().lstrip("=+ ")
    decimal = r"(\d{1,9}(?:\.\d{0,20})?|\.\d{1,20})"
    found = re.fullmatch(rf"(?:(\d{{1,9}}) +(?=\d+/))?{decimal}(?: */ *{decimal})?", text)
    if not found:
        return None
    whole, above, below = float(found[1] or 0), float(found[2]), float(found[3] or 1)
    return whole + above / below if below else None


def as_codewords(text: str) -> frozenset[int] | None:
    if text.strip().casefold() == "none":
        return frozenset()
    if re.fullmatch(r" *[0-3][0-3, ]*", text):
        return frozenset(map(int, re.findall(r"\d", text)))
    return None


def as_yes_or_no(text: str) -> bool | None:
    return {"yes": True, "no": False}.get(text.strip().casefold())
