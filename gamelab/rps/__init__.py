"""Rock-paper-scissors, with three moves or five."""

from gamelab.rps.match.tells import Tells
from gamelab.rps.opponents.explanation import Thinking
from gamelab.rps.opponents.opponent import Opponent
from gamelab.rps.rules import FIVE, THREE, Move

__all__ = ["FIVE", "THREE", "Move", "Opponent", "Tells", "Thinking"]
