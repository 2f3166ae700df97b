"""What the rules did in one pass, in words."""

from vqviz.lbg.record.passes import Pass, Saving
from vqviz.wording.narration import stayed
from vqviz.wording.words import counted, percent, saved_share


def saving(this: Pass) -> str:
    share = saved_share(this)
    if not this.rules.names:
        return "This is full search: every distance, computed whole."
    if not share:
        return "As many multiplications as full search."
    overhead = ", with TIE's table" if this.rules.needs_table else ""
    change = "fewer" if share > 0 else "more"
    return f"{percent(abs(share))} {change} multiplications than full search{overhead}."


def credit(spared: Saving, alone: bool) -> str:
    """What a rule adds to the others that are on."""
    if spared.multiplications < 0:
        loss = counted(-spared.multiplications, "multiplication")
        return f"Here it costs {loss} more than it saves."
    lead = "It spares" if alone else "Beyond the others, it spares"
    if spared.distances > 0:
        return f"{lead} {counted(spared.distances, 'distance')}."
    if spared.multiplications:
        return f"{lead} {counted(spared.multiplications, 'multiplication')}."
    return f"{lead} nothing here."


def under_rules(this: Pass) -> dict[str, str]:
    """The sentences of the phases that the rules have a part in."""
    sentences = {"table": _table(this)}
    if this.update and this.update.unchanged.any():
        sentences["fixed"] = _fixed(
            this, int(this.update.unchanged.sum()), int(this.update.fixed.sum())
        )
    return sentences


def _table(this: Pass) -> str:
    if not this.rules.needs_table:
        return "TIE is off, so no table of spacings is needed."
    pairs, cost = this.size * (this.size - 1) // 2, this.table_ops().multiplications
    return (
        f"The table holds the squared distance of {counted(pairs, 'pair')} of codewords, each row "
        f"sorted. TIE must earn back its {counted(cost, 'multiplication')}."
    )


def _fixed(this: Pass, still: int, fixed: int) -> str:
    if fixed < still:
        held = still - fixed
        return f"{stayed(this)}. The guard keeps {held} changing, so {fixed} count as fixed."
    if not this.rules.needs_fixed:
        return f"{stayed(this)}: they are fixed, though no rule makes use of that here."
    if this.rules.kim_kang:
        return f"{stayed(this)}: they are fixed, and Kim–Kang (approximate) will skip their cells."
    return f"{stayed(this)}: they are fixed. A vector no farther from its own may skip them."
