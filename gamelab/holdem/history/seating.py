"""Who sat where in a hand, and for what blinds."""

from collections.abc import Collection, Mapping, Sequence

from gamelab.holdem.betting import BLINDS, positions_of
from gamelab.holdem.history.hands import UNKNOWN_STACK
from gamelab.holdem.history.heading import Heading
from gamelab.holdem.history.refusals import Reason, Unread
from gamelab.holdem.history.sites.site import TURNS, Entry, Says, Site
from gamelab.holdem.spot import MAX_SEATS


def seats_of(site: Site, entries: Sequence[Entry]) -> list[Entry]:
    """The seats, clockwise."""
    seats = [entry for entry in entries if entry.says == Says.SEAT]
    if not site.is_anonymous:
        seats.sort(key=lambda entry: entry.seat)
    if site.seats_latecomers:
        seats = _with_latecomers(seats, entries)
    if not 2 <= len({seat.name for seat in seats}) == len(seats) <= MAX_SEATS:
        words = f"does not list 2 to {MAX_SEATS} different players with their chips."
        raise Unread(Reason.UNCLEAR, words)
    return seats


def blinds_of(
    heading: Heading, seats: Sequence[Entry], entries: Sequence[Entry]
) -> tuple[int, int]:
    """What was posted counts first, unless a stack was too short to post it all."""
    stacks = {seat.name: seat.amount for seat in seats}
    posted: dict[Says, int] = {}
    full: dict[Says, int] = {}
    for entry in entries:
        says, name, amount, all_in = entry[:4]
        if says in TURNS:
            break
        if says == Says.ANTE:
            stacks[name] = stacks.get(name, UNKNOWN_STACK) - amount
        elif says in (Says.SMALL_BLIND, Says.BIG_BLIND):
            posted.setdefault(says, amount)
            if not all_in and amount < stacks.get(name, UNKNOWN_STACK):
                full.setdefault(says, amount)
    small, big = heading.blinds
    if heading.is_fixed_limit and posted.get(Says.SMALL_BLIND, 0) < small:  # Those are its bets.
        small, big = small // 2, small
    if not posted:
        return small, big
    small = full.get(Says.SMALL_BLIND, small)
    big = full.get(Says.BIG_BLIND) or big or max(2 * small, posted.get(Says.BIG_BLIND, 0))
    return small or big // 2, big


def with_blinds(heading: Heading, seats: Sequence[Entry], entries: list[Entry]) -> list[Entry]:
    """Add the posts that the button implies, for a tournament whose history leaves them out."""
    order = [seats[at] for at in _clockwise([seat.seat for seat in seats], heading.button or 0)]
    start = next((at for at, each in enumerate(entries) if each.says in TURNS or each.shown), 0)
    posts = dict(zip((Says.SMALL_BLIND, Says.BIG_BLIND), order, strict=False))
    if len(order) == 2:
        posts = {Says.SMALL_BLIND: order[1], Says.BIG_BLIND: order[0]}
    elif entries[start].name == order[1].name:  # They act first, so the small blind has left.
        posts = {Says.BIG_BLIND: order[0]}
    antes = {each.name: each.amount for each in entries if each.says == Says.ANTE}
    sizes = dict(zip((Says.SMALL_BLIND, Says.BIG_BLIND), heading.blinds, strict=True))
    implied = [
        Entry(says, seat.name, min(sizes[says], seat.amount - antes.get(seat.name, 0)))
        for says, seat in posts.items()
    ]
    return [*entries[:start], *implied, *entries[start:]]


def positions(
    numbers: Sequence[int], button: int | None, dealt: Collection[int], blind_of: Mapping[int, str]
) -> dict[int, str]:
    """The position of each player who was dealt in. `numbers` are those of all the seats."""
    last_blind = max(blind_of, key=lambda player: blind_of[player] == "BB", default=None)
    if last_blind is None:
        order = _clockwise(numbers, button or 0)
    else:
        order = [(last_blind + 1 + step) % len(numbers) for step in range(len(numbers))]
    others = [player for player in order if player in dealt and player not in blind_of]
    names = positions_of(min(MAX_SEATS, len(others) + len(BLINDS)))[: -len(BLINDS)]
    # With no blinds, the first to act have no name of their own.
    names = names[:1] * (len(others) - len(names)) + names
    return {**dict(zip(others, names, strict=True)), **blind_of}


def _clockwise(numbers: Sequence[int], button: int) -> list[int]:
    """The players from the button's left."""
    return sorted(range(len(numbers)), key=lambda player: numbers[player] <= button)


def _with_latecomers(seats: list[Entry], entries: Sequence[Entry]) -> list[Entry]:
    """Seat each player who is not listed after whoever had the turn before them."""
    seats = [seat if seat.amount else seat._replace(amount=UNKNOWN_STACK) for seat in seats]
    names = [seat.name for seat in seats]
    turns = [
        entry.name
        for entry in entries
        if entry.says in TURNS and ":" not in entry.name  # A colon marks chat.
    ]
    small = [entry.name for entry in entries if entry.says == Says.SMALL_BLIND][:1]
    big = [entry.name for entry in entries if entry.says == Says.BIG_BLIND][:1]
    order = list(dict.fromkeys([*small, *big, *turns]))
    for place, name in enumerate(order):
        if seats and name not in names:
            if place:
                at = names.index(order[place - 1]) + 1
            else:
                at = next((names.index(each) for each in order if each in names), 0)
            names.insert(at, name)
            seats.insert(at, Entry(Says.SEAT, name, UNKNOWN_STACK, seat=seats[at - 1].seat))
    return seats
