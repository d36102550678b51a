"""From cells to columns of categories, numbers and dates."""


class CellError(Exception):
    """A value that cannot be read. `at` is its position; the message follows its column's name."""

    def __init__(self, at: int, message: str) -> None:
        super().__init__(message)
        self.at = at
