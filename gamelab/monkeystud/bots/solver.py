"""`p_solver`: plays soundly whoever its rival is, and learns nothing."""

import random
import threading

from gamelab.monkeystud.bots import Play
from gamelab.monkeystud.bots.shark import seat
from gamelab.monkeystud.solver.player import Solver


def make(rng: random.Random, stop: threading.Event) -> Play:
    return seat(Solver, rng, stop)
