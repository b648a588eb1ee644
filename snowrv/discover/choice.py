"""Chooses among instructions that have been built, by measuring the program with sets of them."""

from collections.abc import Sequence

from snowrv.discover.trials import Chosen, Trials

# An instruction must save this share of the cycles, and no less than this for each kGE.
LEAST_SHARE, LEAST_SHARE_PER_KGE = 0.005, 0.001

_MOST_ADDITIONS, _MOST_TRIED = 3, 6


def _surplus(trials: Trials, mnemonic: str, cycles: int, without: int) -> float:
    """What it saves, over the least that it must."""
    least = max(LEAST_SHARE, LEAST_SHARE_PER_KGE * trials.kge([mnemonic]))
    return without - cycles - least * without


def _within(trials: Trials, plan: Sequence[str], budget: float) -> Chosen:
    chosen = Chosen()
    for each in plan:
        chosen |= {each} if trials.kge(chosen | {each}) <= budget else set()
    return chosen


def cycles_without(trials: Trials, chosen: Chosen) -> dict[str, int]:
    """With each of them left out in turn."""
    others = [chosen - {each} for each in sorted(chosen)]
    return dict(zip(sorted(chosen), trials.cycles("Leaving each out", others), strict=True))


def _pruned(trials: Trials, chosen: Chosen) -> Chosen:
    """The weak go together, unless they were only standing in for each other."""
    while True:
        (cycles,) = trials.cycles("Timing", [chosen])
        without = cycles_without(trials, chosen)
        surplus = {each: _surplus(trials, each, cycles, without[each]) for each in without}
        if not (weak := sorted((it for it in surplus if surplus[it] < 0), key=surplus.__getitem__)):
            return chosen
        (fewer,) = trials.cycles("Timing", [chosen.difference(weak)])
        expected = sum(without[each] - cycles for each in weak) + LEAST_SHARE * cycles
        chosen = chosen.difference(weak if fewer - cycles <= expected else weak[:1])


def best_set(trials: Trials, plans: Sequence[Sequence[str]], budget: float) -> Chosen:
    """It starts from the fastest plan, drops what is not worth its gates, and tries the rest."""
    starts = [_within(trials, plan, budget) for plan in plans]
    cycles = dict(zip(starts, trials.cycles("Timing the plans", starts), strict=True))
    priced = {it: cycles[it] * (1 + LEAST_SHARE_PER_KGE * trials.kge(it)) for it in starts}
    chosen = _pruned(trials, min(starts, key=priced.__getitem__))
    untried = [*dict.fromkeys(each for plan in plans for each in plan)]
    for _ in range(_MOST_ADDITIONS):
        fitting = (it for it in untried if it not in chosen and trials.kge({*chosen, it}) <= budget)
        tried, before = [*fitting][:_MOST_TRIED], trials.records[chosen].cycles
        after = trials.cycles("Trying others", [chosen | {each} for each in tried])
        surplus = {
            it: _surplus(trials, it, now, before) for it, now in zip(tried, after, strict=True)
        }
        untried = [each for each in untried if surplus.get(each, 0) >= 0]
        if tried and surplus[best := max(tried, key=surplus.__getitem__)] >= 0:
            chosen = _pruned(trials, chosen | {best})
    return chosen if trials.records[chosen].cycles < trials.baseline.cycles else Chosen()


def front(trials: Trials, chosen: Chosen) -> list[Chosen]:
    """The measured subsets that no smaller one is as fast as. It first measures some more."""
    without, cycles = cycles_without(trials, chosen), trials.records[chosen].cycles
    order = sorted(without, key=lambda each: (cycles - without[each]) / trials.kge([each]))
    trials.cycles("Timing smaller sets", [Chosen(order[:count]) for count in range(len(order))])
    found = [Chosen()]
    for each in sorted(trials.records, key=lambda it: (trials.kge(it), trials.records[it].cycles)):
        is_faster = trials.records[each].cycles < trials.records[found[-1]].cycles
        found += [each] if is_faster else []
    return found
