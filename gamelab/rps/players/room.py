"""People who take turns at one computer: keeping their matches, and who stays on."""

from typing import NamedTuple

from gamelab.players import Player, PlayerList
from gamelab.rps.match.phases import Contest
from gamelab.rps.match.score import Round, Score
from gamelab.rps.players.matches import Matches

CORRECTED = "A throw was corrected, so this match does not rank."


class _Kept(NamedTuple):
    id: int | None
    rounds: list[Round]
    """The score's own list, which a new match replaces."""
    last: Round
    streak_before: tuple[str, int]


class Room:
    def __init__(self, matches: Matches, players: PlayerList) -> None:
        self.matches, self._players = matches, players
        self._kept: dict[Score, _Kept] = {}
        self._streak = ("", 0)
        """Who won the last match of two people, and how many they have won in a row."""

    def follow(self, score: Score) -> bool:
        """Withdraw a match whose last round has been corrected since it was kept, and return
        whether the score is a finished match that is still to be kept."""
        kept = self._kept.get(score)
        if kept and kept.rounds is score.rounds:
            if score.last is kept.last:
                return False
            if not any(played is kept.last for played in score.rounds):
                del self._kept[score]
                self._streak = kept.streak_before
                if kept.id is not None:
                    self.matches.delete(kept.id)
        return score.is_final and max(score.wins, score.losses) == score.first_to

    def keep_against_computer(self, score: Score, player: Player, level: str) -> str:
        """Keep a finished match, and say where it leaves the player."""
        assert score.first_to is not None
        self._note(score, None)  # If saving fails, it is reported once.
        board = self.matches.leaderboard([player], level, score.first_to)
        self._note(score, self.matches.save(score, player, level=level))
        if score.corrected:
            return CORRECTED
        standings = self.matches.leaderboard(self._players.everyone(), level, score.first_to)
        now = next((each for each in standings if each.player == player), None)
        if now is None:
            return ""
        place = f"Number {now.place} of {len(standings)} at first to {score.first_to}."
        if not board:
            return place
        if now.best != board[0].best:
            return f"A personal best! {place}"
        return f"Your best is {now.best[0]}–{now.best[1]}. {place}"

    def keep_between_two(self, match: Contest, typed: tuple[str, str]) -> str:
        """Keep a finished match under the names that were `typed`, which join the list of players
        if they are new. Say how the two now stand."""
        score = match.score
        self._note(score, None)  # If saving fails, it is reported once.
        left, right = (self._players.enrol(name) if name.strip() else None for name in typed)
        left, right = (None if each and each.is_guest else each for each in (left, right))
        if left == right:
            return "Give two different names, and matches are kept."
        self._note(score, self.matches.save(score, left, right))
        if score.corrected:
            return CORRECTED
        winner, (holder, held) = match.names[score.losses > score.wins], self._streak
        run = held + 1 if winner == holder else 1
        self._streak = winner, run
        news = [f"{winner} has won {run} in a row."] if run > 1 else []
        for players, won in self.matches.rivalries([each for each in (left, right) if each]):
            ahead = f"{players[0].name} leads {players[1].name} {won[0]}–{won[1]} in matches."
            news.append(ahead if won[0] > won[1] else f"They are level, at {won[0]} each.")
        return " ".join(news)

    def _note(self, score: Score, id: int | None) -> None:
        self._kept[score] = _Kept(id, score.rounds, score.rounds[-1], self._streak)


def side_to_leave(score: Score) -> int:
    """Which of two people gives up their place: whoever is behind, or else the one on the right."""
    return 0 if score.wins < score.losses else 1
