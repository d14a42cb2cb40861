"""`p_master`: plays soundly until it knows a rival, and then exploits them."""

import random
import threading

from gamelab.monkeystud.bots import Play
from gamelab.monkeystud.bots.shark import seat
from gamelab.monkeystud.master.player import Master


def make(rng: random.Random, stop: threading.Event) -> Play:
    return seat(Master, rng, stop)
