"""An authoring error in one cell of a notebook's source."""


class CellError(ValueError):
    """`row` counts the cell's lines from 0. The reader of the file turns it into a line number."""

    def __init__(self, row: int, message: str) -> None:
        super().__init__(message)
        self.row = row
