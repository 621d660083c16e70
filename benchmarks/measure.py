"""What the benchmarks of the engine share."""

import sys
import time
from dataclasses import replace

from grognard import load_scenario


def best(*runs, repeats=5, clock=time.process_time):
    """The least time that each takes, and its last result. They take turns, so that they meet the same noise."""
    times, results = [[] for _ in runs], [None] * len(runs)
    for _ in range(repeats):
        for place, run in enumerate(runs):
            start = clock()
            results[place] = run()
            times[place].append(clock() - start)
    return [(min(taken), result) for taken, result in zip(times, results, strict=True)]


def skirmish(rules="classic", scale=1):
    """Four against six, or so many times that."""
    scenario = load_scenario("skirmish").with_rules(rules)
    sides = [
        side.model_copy(
            update={"fighters": tuple(one.model_copy(update={"count": one.count * scale}) for one in side.fighters)}
        )
        for side in scenario.sides
    ]
    return replace(scenario, sides=tuple(sides))


def verdict(name, figure, target, met):
    print(f"{name:<54}{figure:>22}   {target:<18}{'met' if met else 'MISSED'}")
    sys.stdout.flush()
