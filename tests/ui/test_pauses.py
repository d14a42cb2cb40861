import subprocess
import sys

# In a process of its own, since the settings are for the whole interpreter.
HOARDER = """
import gc, weakref
from gamelab.ui import pauses

class Loop:
    def __init__(self):
        self.me = self

pauses.tune_python()
hoard = [[] for _ in range(3_000_000)]
gc.collect()
assert len(gc.get_objects()) < 1_500_000, "a hoard is still searched for garbage"
garbage = weakref.ref(Loop())
gc.collect()
assert garbage() is None, "new garbage is no longer collected"
"""


def test_what_lives_long_is_left_out_of_collections_and_new_garbage_is_not():
    subprocess.run([sys.executable, "-c", HOARDER], check=True)
