"""Read one hand of PokerStars or GGPoker, whose formats are nearly the same, and balance it.

Lines that move no chips and show no cards are passed over. Should one matter after all, the hand
does not add up to its own total, and is refused.
"""

import re
from functools import lru_cache
from itertools import accumulate

from gamelab import cards
from gamelab.errors import BadInput
from gamelab.holdem.amounts import read_amount
from gamelab.holdem.history import sites
from gamelab.holdem.history.betting import Ledger
from gamelab.holdem.history.hands import (
    PLAY_MONEY,
    TOURNAMENT_CHIPS,
    Action,
    HandHistory,
    Participant,
    Verb,
    write_money,
)
from gamelab.holdem.history.sites import HandText
from gamelab.holdem.spot import MAX_SEATS

_LONGEST_LINE = 1_000
_SIGN = r"(?:[A-Z]{0,2}[^\w\s(.,+-])?"
_MONEY = rf"{_SIGN}(\d(?:[\d.,]*\d)?)"
_CARDS = re.compile(r"\[([^\]]*)\]")

_TIME = re.compile(r"(\d{4})[/-](\d\d?)[/-](\d\d?)[ -]+(\d\d?):(\d\d):(\d\d)")
_BLINDS = re.compile(rf"[(,] ?{_MONEY}/{_MONEY}")
_BUTTON = re.compile(r"Seat #(\d+) is the button")
_SEAT = re.compile(rf"Seat (\d+): (.+) \(({_SIGN})(\d[\d.,]*) in chips")
_STREET = re.compile(r"\*\*\* (?:(FIRST|SECOND|THIRD) )?(?:FLOP|TURN|RIVER) \*\*\*(.*)")
_RUNS = {None: 0, "FIRST": 0, "SECOND": 1, "THIRD": 2}

_WAGER = re.compile(
    rf"(calls|bets|raises {_SIGN}[\d.,]+ to|straddles?|posts[a-z &]*?) {_MONEY}( and .*)?",
    re.IGNORECASE,
)
_SHOWS = re.compile(r"(?:shows|folds|mucks(?: hand)?) \[([^\]]*)\]")
_GG_CASH_OUT = re.compile(rf"(Receives Cashout|Pays Cashout Risk) \({_MONEY}\)")
_DEALT = re.compile(r"Dealt to (.+) \[(\w\w\w? [\w ]+)\]")
_RETURNED = re.compile(rf"Uncalled bet \({_MONEY}\) returned to (.+)")
_COLLECTED = re.compile(rf"(.+) collected {_MONEY} from (?:main |side )?pot(?:-\d+)?")
_CASHED_OUT = re.compile(rf"(.+) cashed out the hand for {_MONEY}(?: \|.*)?")
_DROP = re.compile(rf"Cash Drop to Pot ?: total {_MONEY}")

_TOTAL = re.compile(rf"Total pot {_MONEY}")
_PRIZE = re.compile(rf"(?:Main|Side) pot(?:-\d+)? {_MONEY}")
_FEE = re.compile(rf"\| [A-Za-z ]+ {_MONEY}")
_OUTCOME = re.compile(r"Seat (\d+): (.+)")
_SHOWED = re.compile(r" (?:showed|mucked) \[([^\]]*)\]")
_WON = re.compile(rf" (?:won|collected) \({_MONEY}\)")

_LATE = ("LJ", "HJ", "CO", "BTN")
_EARLY = ("UTG", "UTG+1", "UTG+2", "MP")


def read_hand(text: HandText) -> HandHistory:
    """Raises `BadInput`, whose words follow the hand's name, such as "is cut short."."""
    if text.site not in (sites.STARS, sites.GG):
        raise BadInput(f"is {text.site}. Only PokerStars and GGPoker, in English, are read.")
    if max(map(len, text.lines)) > _LONGEST_LINE:
        raise BadInput(
            f"has a line of over {_LONGEST_LINE:,} characters; its line breaks are lost."
        )
    end = next((at for at, line in enumerate(text.lines) if line.startswith("Total pot")), None)
    if len(text.lines) > 2 and (game := sites.other_game(text.lines[0])):
        raise BadInput(f"is {game}, not Texas Hold'em.")
    if end is None:
        cancelled = any(line.startswith("Hand cancelled") for line in text.lines)
        raise BadInput("was cancelled." if cancelled else "is cut short: it has no “Total pot”.")
    return _HandReader(text, end).read()


class _HandReader:
    def __init__(self, text: HandText, end: int) -> None:
        self._text, self._header = text, text.lines[0]
        self._body, self._total = text.lines[1:end], text.lines[end]
        self._summary = text.lines[end + 1 :]
        seats = [seat for line in self._body if line[:5] == "Seat " and (seat := _SEAT.match(line))]
        self._numbers = [int(seat[1]) for seat in seats]
        self._names = [seat[2].strip() for seat in seats]
        self._places = {name: place for place, name in enumerate(self._names)}
        if not 2 <= len(self._places) == len(seats) <= MAX_SEATS:
            raise BadInput(f"does not list 2 to {MAX_SEATS} different players with their chips.")
        self._stacks = [_hundredths(seat[4]) for seat in seats]
        is_tournament = "Tournament" in self._header
        self._unit = seats[0][3] or (TOURNAMENT_CHIPS if is_tournament else PLAY_MONEY)
        self._ledger = Ledger(self._stacks)
        self._blinds: dict[str, Action] = {}
        self._boards: list[tuple[int, ...]] = [()]
        self._cards: dict[int, tuple[int, ...]] = {}
        self._collected: list[tuple[int, int]] = []
        self._cash_outs: dict[int, int] = {}
        self._unlisted: list[tuple[int, Action]] = []
        """Uncalled bets that no line gave back, each with its place among the actions."""
        self._hero: int | None = None
        self._added = self._unawarded = 0

    def read(self) -> HandHistory:
        for line in self._body:
            self._read_line(line)
        self._end_street()
        self._read_summary()
        self._check_cards()
        actions = self._balanced_actions()
        return self._hand(actions, self._rake(actions))

    def _read_line(self, line: str) -> None:
        name, colon, deed = line.rpartition(": ")
        if line[:3] == "***" and (found := _STREET.match(line)):
            self._deal(_RUNS[found[1]], _read_cards(found[2]))
        elif colon and self._read_deed(name, deed):
            pass
        elif found := _DEALT.fullmatch(line):
            player = self._show(found[1], found[2])
            if self._hero is None or found[1] == "Hero":
                self._hero = player
        elif found := _RETURNED.fullmatch(line):
            self._act(self._player(found[2]), Verb.RETURN, -_hundredths(found[1]))
        elif " collected " in line and (found := _COLLECTED.fullmatch(line)):
            self._collected.append((self._player(found[1]), _hundredths(found[2])))
        elif " cashed out " in line and (found := _CASHED_OUT.fullmatch(line)):
            self._cash_out(found[1], _hundredths(found[2]))
        elif found := _DROP.match(line):
            self._added += _hundredths(found[1])

    def _read_deed(self, name: str, deed: str) -> bool:
        """What follows a name and a colon. False if it is nothing that a player does."""
        if shows := _SHOWS.match(deed):
            self._show(name, shows[1])
        if deed == "folds" or deed.startswith("folds ["):
            if (player := self._player(name)) not in self._ledger.all_in:
                self._act(player, Verb.FOLD)
        elif deed == "checks":
            self._act(self._player(name), Verb.CHECK)
        elif found := _WAGER.fullmatch(deed):
            self._wager(self._player(name), found[1].lower(), _hundredths(found[2]), bool(found[3]))
        elif found := _GG_CASH_OUT.match(deed):
            self._cash_out(name, _hundredths(found[2]) * (-1 if "Risk" in found[1] else 1))
        else:
            return bool(shows)
        return True

    def _wager(self, player: int, words: str, amount: int, all_in: bool) -> None:
        if words in ("calls", "bets"):
            self._act(player, Verb.CALL if words == "calls" else Verb.BET, amount, all_in)
        elif words.startswith("raises") or "straddle" in words:
            verb = Verb.RAISE if words.startswith("raises") else Verb.POST
            self._act(player, verb, amount - self._ledger.bets[player], all_in)
        elif "ante" in words:
            self._act(player, Verb.ANTE, amount, all_in)
        elif "&" in words:
            live = min(amount, self._stakes()[1])
            self._act(player, Verb.DEAD, amount - live)
            self._act(player, Verb.POST, live, all_in)
        elif "missed" in words or "dead" in words or ("small" in words and self._blinds):
            self._act(player, Verb.DEAD, amount, all_in)
        else:
            self._act(player, Verb.POST, amount, all_in)
            self._blinds.setdefault("SB" if "small" in words else "BB", self._ledger.actions[-1])

    def _act(self, player: int, verb: Verb, amount: int = 0, all_in: bool = False) -> None:
        ledger = self._ledger
        if amount < 0 and verb != Verb.RETURN:
            raise BadInput(f"has {self._names[player]} raise to less than they had bet.")
        if amount > ledger.behind[player]:
            spent = ledger.stacks[player] - ledger.behind[player] + amount
            raise BadInput(
                f"has {self._names[player]} put in {self._money(spent)} "
                f"from a stack of {self._money(self._stacks[player])}."
            )
        ledger.add(Action(player, verb, amount, ledger.shown, all_in))

    def _deal(self, run: int, board: tuple[int, ...]) -> None:
        if not 3 <= len(board) <= 5:
            raise BadInput(f"has a board of {len(board)} cards.")
        self._boards += [()] * (run + 1 - len(self._boards))
        before = self._boards[run]
        if not set(before) < set(board):
            raise BadInput(f"has a board that turns from {_named(before)} into {_named(board)}.")
        self._boards[run] = (*before, *(card for card in board if card not in before))
        if not run:
            self._end_street()
            self._ledger.deal(len(board))

    def _end_street(self) -> None:
        if uncalled := self._ledger.uncalled():
            self._unlisted.append((len(self._ledger.actions), uncalled))

    def _show(self, name: str, text: str) -> int:
        player = self._player(name)
        held = tuple(dict.fromkeys((*self._cards.get(player, ()), *_read_cards(text))))
        if len(held) > 2:
            raise BadInput(f"gives {name} {len(held)} cards, so it is not Texas Hold'em.")
        self._cards[player] = held
        return player

    def _cash_out(self, name: str, amount: int) -> None:
        player = self._player(name)
        self._cash_outs[player] = self._cash_outs.get(player, 0) + amount

    def _player(self, name: str) -> int:
        """Where a seat's line has another name than the action has, the summary joins the two."""
        name = name.strip()
        if name not in self._places:
            busy = {action.player for action in self._ledger.actions}
            for player, outcome in self._outcomes():
                if outcome.startswith(f"{name} ") and player not in busy:
                    del self._places[self._names[player]]
                    self._names[player], self._places[name] = name, player
                    break
            else:
                raise BadInput(f"has no seat for {name}.")
        return self._places[name]

    def _outcomes(self) -> list[tuple[int, str]]:
        found = (each for line in self._summary if (each := _OUTCOME.match(line)))
        numbers = self._numbers
        return [(numbers.index(int(each[1])), each[2]) for each in found if int(each[1]) in numbers]

    def _read_summary(self) -> None:
        listed = bool(self._collected or self._cash_outs)
        for player, outcome in self._outcomes():
            outcome = outcome.removeprefix(self._names[player])
            if "[" in outcome and (found := _SHOWED.search(outcome)):
                self._show(self._names[player], found[1])
            if "not awarded" in outcome:
                self._unawarded += sum(map(_hundredths, _WON.findall(outcome)))
            elif not listed:
                self._collected += [(player, _hundredths(won)) for won in _WON.findall(outcome)]
        for line in self._summary:
            if line.startswith("Board [") and (found := _CARDS.search(line)):
                board = _read_cards(found[1])
                if len(self._boards) == 1 and set(board) != set(self._boards[0]):
                    raise BadInput(f"ends with {_named(board)}, which is not the board it dealt.")
                if set(board[:3]) == set(self._boards[0][:3]) and len(self._boards) == 1:
                    self._boards[0] = board  # GGPoker's order of the flop varies within a hand.

    def _check_cards(self) -> None:
        held = [card for own in self._cards.values() for card in own]
        for board in self._boards:
            seen = [*held, *board]
            if len(set(seen)) < len(seen):
                raise BadInput(f"deals {cards.name(max(seen, key=seen.count))} twice.")

    def _balanced_actions(self) -> list[Action]:
        """Older histories give an uncalled bet back without saying so."""
        found = _TOTAL.match(self._total)
        if not found:
            raise BadInput("is cut short: its “Total pot” has no amount.")
        total, actions = _hundredths(found[1]), list(self._ledger.actions)
        paid = self._ledger.pot
        if total - paid in (0, self._added):
            return actions
        paid += sum(action.amount for _, action in self._unlisted)
        if total - paid not in (0, self._added):
            raise BadInput(
                f"does not add up: {self._money(paid + self._added)} went in, "
                f"but its “Total pot” is {self._money(total)}."
            )
        for place, action in reversed(self._unlisted):
            actions.insert(place, action)
        return actions

    def _rake(self, actions: list[Action]) -> int:
        pot = self._added + sum(action.amount for action in actions)
        awarded = self._unawarded + sum(amount for _, amount in self._collected)
        fees = [_hundredths(fee) for fee in _FEE.findall(self._total)]
        rake, rounding = pot - awarded, len(self._collected)  # A split may be a cent out.
        if fees:  # The rake comes out of the pot; the fees listed after it may.
            fits = any(abs(rake - stated) <= rounding for stated in accumulate(fees))
        else:
            fits = awarded > 0 and rake >= -rounding
        # With a cash-out, only the summary says who won, and it may be cut off.
        if not fits and not (self._cash_outs and fees and rake > sum(fees)):
            raise BadInput(
                f"does not add up: of a pot of {self._money(pot)}, {self._money(awarded)} was "
                f"collected and {self._money(sum(fees))} was raked."
            )
        return max(0, rake) if fits else sum(fees)

    def _stakes(self) -> tuple[int, int]:
        """A limit game's header gives its bets, and a short stack posts less than a blind."""
        small, big = (self._blinds[at].amount if at in self._blinds else 0 for at in ("SB", "BB"))
        stated = _BLINDS.findall(self._header)
        if not stated or (big and not re.search("(?:No|Pot) Limit", self._header)):
            return small or big // 2, big
        return _hundredths(stated[-1][0]), _hundredths(stated[-1][1])

    def _positions(self, dealt: list[int]) -> dict[int, str]:
        blinds = {action.player: name for name, action in self._blinds.items()}
        button = next(filter(None, map(_BUTTON.search, self._body[:2])), None)
        last = int(button[1]) if button else self._numbers[min(blinds, default=0)] - 1
        order = sorted(dealt, key=lambda each: (self._numbers[each] <= last, self._numbers[each]))
        others = [player for player in order if player not in blinds]
        late = _LATE[-min(len(others), 3 if len(others) <= 4 else 4) :]
        names = (*(_EARLY * 2)[: max(0, len(others) - len(late))], *late)
        return dict(zip(others, names, strict=False)) | blinds

    def _hand(self, actions: list[Action], rake: int) -> HandHistory:
        dealt = sorted({*(each.player for each in actions), *self._cards, *dict(self._collected)})
        if len(dealt) < 2 or set(dealt) <= self._ledger.folded:
            raise BadInput("has too few players in it.")
        paid, won = [0] * len(self._names), [0] * len(self._names)
        for action in actions:
            paid[action.player] += action.amount
        for player, amount in (*self._collected, *self._cash_outs.items()):
            won[player] += amount
        if len(dealt) < len(self._names):
            actions = [each._replace(player=dealt.index(each.player)) for each in actions]
        positions, time = self._positions(dealt), _TIME.search(self._header)
        small_blind, big_blind = self._stakes()
        return HandHistory(
            site=self._text.site,
            id=self._text.id,
            time="{}-{:0>2}-{:0>2} {:0>2}:{}:{}".format(*time.groups()) if time else "",
            unit=self._unit,
            small_blind=small_blind,
            big_blind=big_blind,
            players=tuple(
                Participant(
                    self._names[at], positions[at], self._stacks[at], self._cards.get(at, ()),
                    paid[at], won[at], at in self._cash_outs,
                )
                for at in dealt
            ),
            hero=None if self._hero is None else dealt.index(self._hero),
            actions=tuple(actions),
            boards=tuple(filter(None, self._boards)) or ((),),
            added=self._added,
            rake=rake,
            prizes=tuple(map(_hundredths, _PRIZE.findall(self._total))),
        )  # fmt: skip

    def _money(self, amount: int) -> str:
        return write_money(amount, self._unit)


@lru_cache(maxsize=4096)
def _hundredths(text: str) -> int:
    try:
        return round(100 * read_amount(text))
    except BadInput:
        raise BadInput(f"has an amount that is not clear: “{text[:40]}”.") from None


@lru_cache(maxsize=4096)
def _read_cards(text: str) -> tuple[int, ...]:
    try:
        return cards.read_cards(text)
    except BadInput as error:
        raise BadInput(f"has cards that cannot be read: {error}") from None


def _named(board: tuple[int, ...]) -> str:
    return f"[{cards.names(board, ' ')}]"
