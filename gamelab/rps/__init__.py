"""Rock-paper-scissors, with three moves or five."""

from gamelab.rps.opponent import Opponent
from gamelab.rps.rules import FIVE, THREE, Move
from gamelab.rps.tells import Tells
from gamelab.rps.thinking import Thinking

__all__ = ["FIVE", "THREE", "Move", "Opponent", "Tells", "Thinking"]
