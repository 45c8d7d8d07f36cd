"""What Quarto runs before and after a render, with the Python in _environment.local."""

import os
import sys

if os.environ.get("GRU_LECTURE_HOOKS_OFF"):  # `gru-lecture render` takes these steps itself
    sys.exit()
try:
    from gru_lecture.cli import main
except ImportError:
    sys.exit("error: this Python lacks gru-lecture. Run `make site` or `gru-lecture render` once.")
sys.exit(main(["hook", *sys.argv[1:]]))
