"""Choose how to answer, by an estimate of the work, and stream the answer as it firms up."""

from collections import deque
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass
from numbers import Integral, Real

from gamelab.errors import BadInput
from gamelab.holdem.engine import known_hands, range_conflicts
from gamelab.holdem.engine.exact import Count
from gamelab.holdem.engine.exact_vs_random import CountVsRandom
from gamelab.holdem.engine.omaha_exact import OmahaCount
from gamelab.holdem.engine.omaha_sampling import OmahaSampler
from gamelab.holdem.engine.progress import CHUNK_SECONDS, Update
from gamelab.holdem.engine.sampling import HoldemSampler, Sampler
from gamelab.holdem.engine.two_ranges import Sweep
from gamelab.holdem.omaha_spot import AnySpot, OmahaSpot
from gamelab.holdem.results import Result
from gamelab.holdem.spot import Spot
from gamelab.system import cores

ERROR = 0.0002
LEAST_ERROR = 0.00001
MOST_TRIALS = 10**11
MOST_THREADS = 256
MOST_SEED = 2**128

# Seconds of one core, as estimated.
QUICK = 1.5
PATIENCE = 10.0
LONGEST = 900.0
_PLANNING = 0.002
"""The seconds that it takes to plan and start a `Count`, however little there is to count."""

_WHOLE = (int, Integral)
"""The types of whole number. `int` is first, since a test for `Integral` is slow."""

_Plan = Count | CountVsRandom | Sweep | OmahaCount


@dataclass(frozen=True)
class Options:
    """How to answer. The first five fields mean what they do in `calculate`."""

    exact: bool | None = None
    trials: int | None = None
    seed: int | None = None
    threads: int | None = None
    error: float | None = None
    focus: int | None = None
    """The player whose equity is also wanted hand by hand, in Hold'em."""
    preview: bool = False
    """Report an estimate and the progress while an exact answer is counted."""
    quick: float = QUICK
    """How long an exact answer may take and still be picked."""
    patience: float | None = None
    """How long to sample before settling for a larger error than the target."""
    spare_cores: int = 0
    """How many cores to leave free, such as for a window, when `threads` is not given."""

    def __post_init__(self) -> None:
        _check_whole("number of trials", self.trials, 1, MOST_TRIALS)
        _check_whole("seed", self.seed, 0, MOST_SEED)
        _check_whole("number of threads", self.threads, 1, MOST_THREADS)
        error: object = self.error
        if error is not None and not (isinstance(error, Real) and LEAST_ERROR <= float(error) < 1):
            raise BadInput(
                f"The error must be from {LEAST_ERROR:.5f} to below 1, not {_shown(error)}."
            )
        if self.exact and (self.trials or self.error):
            raise BadInput("An exact answer has no trials and no error. Ask for one or the other.")

    @property
    def thread_count(self) -> int:
        return self.threads or max(1, cores(16) - self.spare_cores)


def answer(spot: AnySpot, options: Options) -> Result:
    """The last of `stream`'s answers."""
    return deque(stream(spot, options), maxlen=1)[0].result


def stream(spot: AnySpot, options: Options) -> Generator[Update, None, None]:
    """Better and better answers, every few milliseconds. Closing the generator cancels it."""
    if options.exact or (options.exact is None and options.trials is None):
        if isinstance(spot, Spot) and len(spot.known) == len(spot.seats):
            yield known_hands.count(spot, options.focus)
            return
        count = _quickest_count(spot, options.focus)
        if count.seconds <= (LONGEST if options.exact else options.quick):
            yield from _count(count, spot, options)
            return
        if options.exact:
            raise BadInput(
                f"An exact answer would take about {_duration(count.seconds)}; the limit is "
                f"{_duration(LONGEST)}. Sample instead, or narrow the ranges."
            )
    threads = options.thread_count
    sample = _sampler(spot, options.focus)
    patience = options.patience or (LONGEST if options.error else PATIENCE)
    most = int(options.trials or patience / sample.trial_seconds)
    error = options.error or (0.0 if options.trials else ERROR)
    if most * sample.trial_seconds < 2 * CHUNK_SECONDS:
        threads = 1
    yield from sample.run(most, error, options.seed, threads)


def _sampler(spot: AnySpot, focus: int | None) -> Sampler:
    return OmahaSampler(spot) if isinstance(spot, OmahaSpot) else HoldemSampler(spot, focus)


def _quickest_count(spot: AnySpot, focus: int | None) -> _Plan:
    if isinstance(spot, OmahaSpot):
        return OmahaCount(spot)
    sweep = Sweep.plan(spot, focus)
    if sweep and sweep.seconds < _PLANNING:
        return sweep
    if not sweep:
        range_conflicts.check_dealable(spot)
    plans: list[_Plan] = [Count(spot, focus), *([sweep] if sweep else [])]
    if plans[0].seconds > CHUNK_SECONDS and focus is None and CountVsRandom.can_answer(spot):
        plans.append(CountVsRandom(spot))
    return min(plans, key=lambda plan: plan.seconds)


def _count(count: _Plan, spot: AnySpot, options: Options) -> Generator[Update, None, None]:
    estimate, slow = None, count.seconds >= 2 * CHUNK_SECONDS
    if slow and options.preview:
        sample = _sampler(spot, options.focus)
        *_, estimate = sample.run(int(CHUNK_SECONDS / 4 / sample.trial_seconds), 0, options.seed, 1)
        yield estimate._replace(done=0.0)
    with closing(count.run(options.thread_count if slow else 1)) as steps:
        for step in steps:
            if isinstance(step, Update):
                yield step
            elif estimate is not None:
                yield estimate._replace(done=min(step, 0.999))


def _check_whole(name: str, value: object, least: int, most: int) -> None:
    if value is not None and not (isinstance(value, _WHOLE) and least <= int(value) <= most):
        limit = f"to {most:,}" if most <= MOST_TRIALS else "up"
        raise BadInput(
            f"The {name} must be a whole number from {least} {limit}, not {_shown(value)}."
        )


def _shown(value: object) -> str:
    return f"the text {value!r}" if isinstance(value, str) else str(value)


def _duration(seconds: float) -> str:
    for unit, size in (("years", 31_557_600), ("days", 86_400), ("hours", 3_600)):
        if seconds >= 2 * size:
            amount = float(f"{seconds / size:.2g}")
            return f"{amount:,.0f} {unit}" if amount < 1e9 else f"{amount:.0e} {unit}"
    return f"{seconds / 60:.0f} minutes"
