"""The elimination rules, as the switches that the search takes."""

from typing import NamedTuple

RULE_NAMES = ("tie", "pde", "fixed", "kim-kang")
DEFAULT_METHOD = "tie+pde+fixed"


class Rules(NamedTuple):
    tie: bool = False
    pde: bool = False
    fixed: bool = False
    kim_kang: bool = False
    tie_factor: float = 4.0

    @property
    def exact(self) -> bool:
        """Whether these rules always give full search's labels."""
        return not self.kim_kang and (not self.tie or self.tie_factor >= 4)

    @property
    def skips_fixed(self) -> bool:
        return self.fixed or self.kim_kang

    def made_exact(self) -> "Rules":
        """For a closing search. After an approximate pass, even `fixed` has nothing to rely on."""
        return self if self.exact else Rules(self.tie, self.pde)


def parse_method(method: str, tie_factor: float = 4.0) -> Rules:
    """The rules of a method. `fast` has none of its own: the default rules explain its passes."""
    if method == "fast":
        return parse_method(DEFAULT_METHOD)
    names = [] if method == "full" else str(method).split("+")
    if not set(names) <= set(RULE_NAMES):
        raise ValueError(
            f"Unknown method {method!r}. Use 'full', 'fast', or any of "
            f"{', '.join(RULE_NAMES)} joined by '+'."
        )
    if "fixed" in names and "kim-kang" in names:
        raise ValueError("A method takes one fixed-codeword rule: fixed or kim-kang, not both.")
    tie, pde, fixed, kim_kang = (name in names for name in RULE_NAMES)
    return Rules(tie, pde, fixed, kim_kang, float(tie_factor))
