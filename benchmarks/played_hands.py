"""Random play, written down as PokerStars would, together with what really happened.

The dealer here shares no code with the reader, and ranks hands by the plain five-card ranker.
"""

from gamelab import cards
from gamelab.holdem.ranking.classes import best_strength

NAMES = ["Hero", "Zoë", "a: b", "Seat 9", "x (1)", "[y]", "calls 5", "<b>z</b>", "q collected"]


def money(cents):
    return f"${cents / 100:,.2f}".removesuffix(".00")


def listed(held):
    return f"[{cards.names(held, ' ')}]"


class RandomHand:
    """`shoving` is the chance that a decision is to go all in, or to call one."""

    def __init__(self, rng, number, shoving=0.1, stacks=(5, 70, 2_000, 10_000, 123_456)):
        self.rng, self.shoving = rng, shoving
        self.names = NAMES[: rng.randint(2, len(NAMES))]
        self.stacks = {name: rng.choice(stacks) for name in self.names}
        self.paid, self.won = dict.fromkeys(self.names, 0), dict.fromkeys(self.names, 0)
        deck = rng.sample(cards.DECK, 2 * len(self.names) + 5)
        self.held = {name: (deck.pop(), deck.pop()) for name in self.names}
        self.left, self.board = list(self.names), []
        self.lines = [
            f"PokerStars Hand #{number}:  Hold'em No Limit ($0.50/$1.00 USD) - 2025/01/02 3:04:05",
            f"Table 'T' 9-max Seat #{len(self.names)} is the button",
        ]
        for seat, name in enumerate(self.names, 1):
            self.lines.append(f"Seat {seat}: {name} ({money(self.stacks[name])} in chips)")
        self.play(deck)
        self.pay_out()
        self.text = "\n".join(self.lines)

    def put(self, name, amount, words):
        amount = min(amount, self.stacks[name])
        self.stacks[name] -= amount
        self.paid[name] += amount
        self.bets[name] += amount
        words = words.format(money(amount), money(self.bets[name]))
        self.lines.append(f"{name}: {words}{'' if self.stacks[name] else ' and is all-in'}")

    def play(self, deck):
        self.bets = dict.fromkeys(self.names, 0)
        for name in self.names if self.rng.random() < 0.3 else []:
            self.put(name, 10, "posts the ante {}")
        self.bets = dict.fromkeys(self.names, 0)
        for name, size, amount in zip(self.names, ("small", "big"), (50, 100), strict=False):
            if self.stacks[name]:
                self.put(name, amount, f"posts {size} blind {{}}")
        self.lines += ["*** HOLE CARDS ***", f"Dealt to Hero {listed(self.held['Hero'])}"]
        self.bet(self.names[2:] + self.names[:2])
        for street, size in (("FLOP", 3), ("TURN", 4), ("RIVER", 5)):
            if len(self.left) > 1:
                before, self.board = self.board, deck[:size]
                parts = filter(None, (before, self.board[len(before) :]))
                self.lines.append(f"*** {street} *** {' '.join(map(listed, parts))}")
                self.bet(self.names)

    def bet(self, order):
        waiting = list(order)
        while waiting and len(self.left) > 1:
            name, highest = waiting.pop(0), max(self.bets.values())
            owed, luck = highest - self.bets[name], self.rng.random()
            rivals = any(self.stacks[other] for other in self.left if other != name)
            if name not in self.left or not self.stacks[name] or not (owed or rivals):
                continue
            if luck < 0.1 + self.shoving and rivals and self.stacks[name] > owed:
                amount = 10**9 if luck < self.shoving else owed + max(100, highest)
                self.put(name, amount, "raises {} to {}" if highest else "bets {}")
                waiting = [*order[order.index(name) + 1 :], *order[: order.index(name)]]
            elif not owed:
                self.lines.append(f"{name}: checks")
            elif luck < 0.3 + self.shoving:
                self.put(name, owed, "calls {}")
            else:
                self.left.remove(name)
                self.lines.append(f"{name}: folds")
        second, top = sorted(self.names, key=self.bets.get)[-2:]
        if excess := self.bets[top] - self.bets[second]:
            self.stacks[top] += excess
            self.paid[top] -= excess
            self.lines.append(f"Uncalled bet ({money(excess)}) returned to {top}")
        self.bets = dict.fromkeys(self.names, 0)

    def shares(self, board):
        """What each player left would win on a board, a layer of chips at a time."""
        made = {
            name: best_strength([*self.held[name], *board]) if self.left[1:] else 0
            for name in self.left
        }
        shares, below = dict.fromkeys(self.left, 0), 0
        for level in sorted(set(self.paid.values())):
            layer = (level - below) * sum(paid >= level for paid in self.paid.values())
            most = min(level, max(self.paid[name] for name in self.left))
            inside = [name for name in self.left if self.paid[name] >= most]
            winners = [name for name in inside if made[name] == max(map(made.get, inside))]
            for name in winners:
                shares[name] += layer / len(winners)
            below = level
        return shares

    def pay_out(self):
        total = sum(self.paid.values())
        self.won |= {name: int(share) for name, share in self.shares(self.board).items()}
        self.won[max(self.won, key=self.won.get)] += total - sum(self.won.values())
        if len(self.left) > 1:
            self.lines.append("*** SHOW DOWN ***")
            self.lines += [f"{name}: shows {listed(self.held[name])}" for name in self.left]
        self.lines += [
            f"{name} collected {money(won)} from pot" for name, won in self.won.items() if won
        ]
        self.lines += ["*** SUMMARY ***", f"Total pot {money(total)} | Rake $0"]
        self.lines += [f"Board {listed(self.board)}"] if self.board else []
        for seat, name in enumerate(self.names, 1):
            self.lines.append(f"Seat {seat}: {name} {'stayed' if name in self.left else 'folded'}")
