"""Messages between a process and its child, which runs the same Python."""

import os
import pickle
from typing import IO, Any, Self


class Pipes:
    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        self._incoming = incoming
        self._outgoing = outgoing

    @classmethod
    def to_parent(cls) -> Self:
        """Take standard input and output for messages, where no print or input can touch them.

        Afterwards standard input is empty, and standard output goes where errors do.
        """
        incoming, outgoing = os.dup(0), os.dup(1)
        nothing = os.open(os.devnull, os.O_RDWR)
        os.dup2(nothing, 0)
        os.dup2(2, 1)

        def let_go() -> None:
            os.dup2(nothing, incoming)
            os.dup2(nothing, outgoing)

        if hasattr(os, "register_at_fork"):
            # A forked copy must neither answer for us nor keep the pipes open once we are dead.
            os.register_at_fork(after_in_child=let_go)
        return cls(os.fdopen(incoming, "rb"), os.fdopen(outgoing, "wb"))

    def send(self, message: object) -> None:
        """Raises EOFError if the other side has gone."""
        try:
            self._outgoing.write(pickle.dumps(message))
            self._outgoing.flush()
        except (OSError, ValueError) as error:
            raise EOFError from error

    def receive(self) -> Any:
        """Wait for a message. Raises EOFError if the other side has gone, even halfway."""
        try:
            return pickle.load(self._incoming)
        except (OSError, ValueError, pickle.UnpicklingError) as error:
            raise EOFError from error
