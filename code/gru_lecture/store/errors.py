"""The one error that the command line prints without a traceback."""


class LectureError(Exception):
    """Something that the user can fix. The message names the file and the cause."""
