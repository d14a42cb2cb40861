"""Read one hand of any site: its lines go through the site's description and into the accounts."""

import re

from gamelab import cards
from gamelab.holdem.games import OMAHA, OMAHA5, Game
from gamelab.holdem.history import seating, sites
from gamelab.holdem.history.accounts import Accounts, Payout
from gamelab.holdem.history.hands import (
    PLAY_MONEY,
    TOURNAMENT_CHIPS,
    UNKNOWN_STACK,
    Action,
    HandHistory,
    Participant,
)
from gamelab.holdem.history.heading import Heading, read_heading
from gamelab.holdem.history.notation import MONEY, currency, hundredths, read_cards
from gamelab.holdem.history.refusals import Reason, Unread
from gamelab.holdem.history.sites import HandText
from gamelab.holdem.history.sites.site import ACTIONS, TURNS, Entry, Says, Site

_LONGEST_LINE = 1_000
_MOST_BEFORE_PLAY = 15
"""A hand with more lines than this was not cut short before its blinds."""
_BLINDS = {Says.SMALL_BLIND, Says.BIG_BLIND}
_PLAY = ACTIONS | {Says.CANCELLED}
_READ_APART = {Says.SEAT, Says.OUTCOME, Says.NOTHING}
_NEXT_STREET = {0: 3, 3: 4, 4: 5, 5: 5}
_ENDS = (Says.TOTAL, Says.FEES)
"""The lines that end the play and begin the summary."""

_PRIZE = re.compile(rf"(?:Main|Side) pot(?:-\d+)? ({MONEY})")
_FEE = re.compile(rf"(?:\|(?! *Side| *Main)[A-Za-z ]+?|Rake|Fee|Jackpot):? ?\(?({MONEY})")
_SHOWED = re.compile(r" (?:showed|mucked) \[([^\]]*)\]")
_WON = re.compile(rf" (?:won|collected) \(?({MONEY})")


def read_hand(text: HandText) -> HandHistory:
    """Raises `Unread` unless the hand adds up and could have happened."""
    site = text.site
    if isinstance(site, str):
        words = f"is {site}. The sites that are read are {sites.NAMES}, in English."
        raise Unread(Reason.OTHER_SITE, words)
    if max(map(len, text.lines)) > _LONGEST_LINE:
        words = f"has a line of over {_LONGEST_LINE:,} characters; its line breaks are lost."
        raise Unread(Reason.UNCLEAR, words)
    lines = site.tidy(text.lines)
    if len(lines) <= site.title_line + 2:
        raise Unread(Reason.UNFINISHED, "is cut short after its first lines.")
    title, *body = lines[site.title_line :]
    understood = list(map(site.read_line, body))
    first_seat = next((at for at, entry in enumerate(understood) if entry), 0)
    heading = read_heading(title, "\n".join(body[: first_seat + 1]), text.id)
    entries = list(filter(None, understood))
    if len(body) > _MOST_BEFORE_PLAY and not any(entry.says in _PLAY for entry in entries):
        words = f"has none of the actions that {site.name} writes in English."
        raise Unread(Reason.OTHER_SITE, words)
    return _HandReader(site, heading, entries).read(text.id)


def _check_finished(site: Site, said: set[Says]) -> None:
    if Says.CANCELLED in said:
        raise Unread(Reason.UNFINISHED, "was cancelled.")
    if site.always_totals and Says.TOTAL not in said:
        raise Unread(Reason.UNFINISHED, "is cut short: it has no “Total pot”.")
    if not said & {Says.TOTAL, Says.FEES, Says.COLLECT}:
        raise Unread(Reason.UNFINISHED, "is cut short: it does not say who won.")


class _HandReader:
    def __init__(self, site: Site, heading: Heading, entries: list[Entry]) -> None:
        self._site, self._heading = site, heading
        kinds = [entry.says for entry in entries]
        said = set(kinds)
        _check_finished(site, said)
        end = min((kinds.index(says) for says in _ENDS if says in said), default=len(kinds))
        # Old Ignition hands mark no street, and give the board only in the summary.
        self._lacks_streets = (
            site.is_anonymous
            and Says.BOARD not in said
            and any(
                entry.says == Says.FINAL_BOARD and entry.cards.strip() for entry in entries[end:]
            )
        )
        self._seats = seats = seating.seats_of(site, entries[:end])
        if site.may_omit_blinds and heading.tournament and not said & _BLINDS:
            entries = seating.with_blinds(heading, seats, entries)
        self._entries = entries
        self._names = [seat.name for seat in seats]
        self._places = {name: place for place, name in enumerate(self._names)}
        self._numbers = [seat.seat for seat in seats]
        self._outcomes = [
            (self._numbers.index(entry.seat), entry.rest)
            for entry in entries[end:]
            if entry.says == Says.OUTCOME and entry.seat in self._numbers
        ]
        if heading.tournament:
            self._unit = TOURNAMENT_CHIPS
        else:
            sign = next(filter(None, (currency(seat.rest) for seat in seats)), "")
            self._unit = sign if sign and not heading.is_play_money else PLAY_MONEY
        self._blinds = seating.blinds_of(heading, seats, entries)
        stacks = [seat.amount for seat in seats]
        self._accounts = Accounts(self._names, stacks, self._unit, self._blinds[1], site)
        self._boards: list[tuple[int, ...]] = [()]
        self._cards: dict[int, tuple[int, ...]] = {}
        self._collected: list[tuple[int, int]] = []
        self._cash_outs: dict[int, int] = {}
        self._total: Entry | None = None
        self._hero: int | None = None
        self._added = 0

    def read(self, hand_id: str) -> HandHistory:
        accounts = self._accounts
        for entry in self._entries:
            says, name = entry.says, entry.name
            if says in _READ_APART or (name and name not in self._places and self._is_chat(name)):
                continue
            if says not in ACTIONS:
                self._note(entry)
                continue
            if self._lacks_streets and says in TURNS and accounts.is_street_over:
                accounts.end_street()
                accounts.deal(_NEXT_STREET[accounts.shown])
            accounts.take(says, self._player(name), entry.amount, entry.all_in)
            if entry.cards:
                self._show(name, entry.cards)
        accounts.end_street()
        listed, unawarded = self._read_summary()
        self._check_cards()
        return self._hand(hand_id, *self._settle(listed, unawarded))

    def _note(self, entry: Entry) -> None:
        """Take in a line that is no action."""
        says = entry.says
        if says == Says.BOARD:
            self._deal(entry.run, entry.shown, read_cards(entry.rest))
        elif says == Says.SHOW:
            self._show(entry.name, entry.cards)
        elif says == Says.DEALT:
            player = self._show(entry.name, entry.cards)
            if self._hero is None or entry.name == "Hero":
                self._hero = player
        elif says == Says.COLLECT:
            self._collected.append((self._player(entry.name), entry.amount))
        elif says in _ENDS:
            self._total = self._total or entry
        elif says == Says.FINAL_BOARD:
            self._confirm_board(read_cards(entry.cards))
        elif says in (Says.CASH_OUT, Says.CASH_OUT_FEE):
            player = self._player(entry.name)
            amount = entry.amount if says == Says.CASH_OUT else -entry.amount
            self._cash_outs[player] = self._cash_outs.get(player, 0) + amount
        elif says == Says.PAID and entry.name in self._places:
            self._accounts.round_to(self._places[entry.name], entry.amount)
        elif says == Says.DROP:
            self._added += entry.amount

    def _is_chat(self, name: str) -> bool:
        """Where no colon follows a player's name, chat has one, and may end like an action."""
        return ":" in name and self._site.after_name == " "

    def _deal(self, run: int, shown: int, dealt: tuple[int, ...]) -> None:
        """A site lists the whole board, or only its new cards. It may not number a second run."""
        if not run and len(self._boards[0]) == 5:
            run = len(self._boards) - (len(self._boards[-1]) < 5)
        self._boards += [()] * (run + 1 - len(self._boards))
        before = self._boards[run]
        board = (*(before or self._boards[0][: shown - 1]), *dealt) if len(dealt) == 1 else dealt
        if not 3 <= len(board) <= 5:
            raise Unread(Reason.IMPOSSIBLE, f"has a board of {len(board)} cards.")
        if len(set(board)) < len(board):
            raise Unread(Reason.IMPOSSIBLE, f"deals {_repeated(board)} twice.")
        if not set(before) < set(board):
            words = f"has a board that turns from {_named(before)} into {_named(board)}."
            raise Unread(Reason.IMPOSSIBLE, words)
        self._boards[run] = (*before, *(card for card in board if card not in before))
        if not run:
            self._accounts.end_street()
            self._accounts.deal(len(board))

    def _confirm_board(self, board: tuple[int, ...]) -> None:
        dealt, *reruns = self._boards
        if reruns or not board:
            return
        if not set(dealt) <= set(board) or not 3 <= len(board) <= 5:
            words = f"ends with {_named(board)}, which is not the board it dealt."
            raise Unread(Reason.IMPOSSIBLE, words)
        if not dealt or set(board[:3]) == set(dealt[:3]):
            self._boards[0] = board  # GGPoker's order of the flop varies within a hand.

    def _show(self, name: str, text: str) -> int:
        player = self._player(name)
        self._accounts.dealt.add(player)
        shown, before = read_cards(text), self._cards.get(player)
        if len(set(shown)) < len(shown):
            raise Unread(Reason.IMPOSSIBLE, f"deals {_repeated(shown)} twice.")
        self._cards[player] = tuple(dict.fromkeys((*before, *shown))) if before else shown
        return player

    def _player(self, name: str) -> int:
        """Where a seat's line has another name than the action has, the summary joins the two."""
        if name not in self._places:
            for player, outcome in self._outcomes:
                if outcome.startswith(f"{name} ") and player not in self._accounts.dealt:
                    del self._places[self._names[player]]
                    self._names[player], self._places[name] = name, player
                    break
            else:
                raise Unread(Reason.UNCLEAR, f"has no seat for {name}.")
        return self._places[name]

    def _read_summary(self) -> tuple[list[tuple[int, int]], int]:
        """Note the cards in the summary. Return its winners, and what it says was not awarded."""
        listed, unawarded = [], 0
        for player, outcome in self._outcomes:
            outcome = outcome.removeprefix(self._names[player])
            if "[" in outcome and (found := _SHOWED.search(outcome)):
                self._show(self._names[player], found[1])
            if "not awarded" in outcome:
                unawarded += sum(map(hundredths, _WON.findall(outcome)))
            elif " won " in outcome or " collected " in outcome:
                listed += [(player, hundredths(won)) for won in _WON.findall(outcome)]
        return listed, unawarded

    def _check_cards(self) -> None:
        held = [card for own in self._cards.values() for card in own]
        for board in self._boards:
            seen = (*held, *board)
            if len(set(seen)) < len(seen):
                raise Unread(Reason.IMPOSSIBLE, f"deals {_repeated(seen)} twice.")
        accounts = self._accounts
        goes_to_showdown = len(accounts.dealt - accounts.folded) > 1
        needed = 5 if goes_to_showdown and not self._site.always_totals else accounts.shown
        if len(self._boards[0]) < needed:
            raise Unread(Reason.UNFINISHED, "is cut short: part of its board is missing.")

    def _settle(
        self, listed: list[tuple[int, int]], unawarded: int
    ) -> tuple[list[Action], list[int], int]:
        total, fees = None, None
        if self._total:
            fees = [hundredths(fee) for fee in _FEE.findall(self._total.rest)] or None
            if self._total.says == Says.TOTAL:
                total = self._total.amount
            elif "No rake" in self._total.rest:
                fees = [0]
        collected = self._collected or ([] if self._cash_outs else listed)
        payout = Payout(collected, total, fees, self._added, unawarded, bool(self._cash_outs))
        try:
            return self._accounts.settle(payout)
        except Unread:
            # A pot that was won without a showdown may be in the summary alone.
            if self._site.always_totals or len(listed) <= len(collected):
                raise
            return self._accounts.settle(payout._replace(collected=listed))

    def _game(self) -> Game:
        """Some sites call Omaha by one name, whether it has four cards or five."""
        game, most = self._heading.game, max(map(len, self._cards.values()), default=0)
        if game == OMAHA and most == OMAHA5.hand_size:
            return OMAHA5
        if most > game.hand_size:
            words = f"gives a player {most} cards, where its game has {game.hand_size}."
            raise Unread(Reason.OTHER_GAME, words)
        return game

    def _hand(self, hand_id: str, actions: list[Action], won: list[int], rake: int) -> HandHistory:
        accounts, heading = self._accounts, self._heading
        dealt = sorted(accounts.dealt.union(player for player, each in enumerate(won) if each))
        if len(dealt) < 2 or accounts.folded.issuperset(dealt):
            raise Unread(Reason.IMPOSSIBLE, "has too few players in it.")
        paid = [0] * len(won)
        for action in actions:
            paid[action.player] += action.amount
        if len(dealt) < len(won):
            actions = [Action(dealt.index(each.player), *each[1:]) for each in actions]
        positions = seating.positions(self._numbers, heading.button, dealt, accounts.blind_of)
        players = []
        for at in dealt:
            stack = accounts.stacks[at]
            players.append(
                Participant(
                    self._names[at], positions[at], None if stack == UNKNOWN_STACK else stack,
                    self._cards.get(at, ()), paid[at], won[at] + self._cash_outs.get(at, 0),
                    at in self._cash_outs,
                )
            )  # fmt: skip
        prizes = _PRIZE.findall(self._total.rest) if self._total else ()
        return HandHistory(
            site=self._site.name,
            id=hand_id,
            time=heading.time,
            game=self._game(),
            is_no_limit=heading.is_no_limit,
            is_anonymous=self._site.is_anonymous,
            tournament=heading.tournament,
            has_bounties=heading.has_bounties,
            unit=self._unit,
            small_blind=self._blinds[0],
            big_blind=self._blinds[1],
            players=tuple(players),
            hero=None if self._hero is None else dealt.index(self._hero),
            actions=tuple(actions),
            boards=tuple(filter(None, self._boards)) or ((),),
            added=self._added,
            rake=rake,
            prizes=tuple(map(hundredths, prizes)),
        )


def _named(board: tuple[int, ...]) -> str:
    return f"[{cards.names(board, ' ')}]"


def _repeated(seen: tuple[int, ...]) -> str:
    return cards.name(max(seen, key=seen.count))
