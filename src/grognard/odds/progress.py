"""How a long calculation reports on itself."""


class Progress:
    """Silent. Subclass it to show a bar, or to stop early."""

    def compiling(self) -> None:
        """A kernel is being compiled. That happens once after installing."""

    def fought(self, fights: int, expected: int) -> None:
        """So many fights are sampled, of about `expected`. Raise KeyboardInterrupt to stop with those."""
