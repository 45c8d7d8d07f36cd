"""20 Newsgroups, through scikit-learn, which checks its own download."""

from functools import cache

from sklearn.datasets import fetch_20newsgroups

from gru_lecture.data.folder import corpus_folder
from gru_lecture.data.texts import Texts
from gru_lecture.store.errors import LectureError

# Where scikit-learn downloads the corpus from, and where under its data_home it looks first.
ARCHIVE_URL = "https://ndownloader.figshare.com/files/5975967"
ARCHIVE = "20news_home/20news-bydate.tar.gz"


@cache
def require_newsgroups() -> str:
    """Download the corpus if it is missing, and return scikit-learn's data_home."""
    home = corpus_folder() / "scikit_learn_data"
    unpacked = home / "20news-bydate_py3.pkz"
    present = unpacked.exists()
    try:
        fetch_20newsgroups(data_home=home, download_if_missing=not present, n_retries=1)
    except OSError as error:
        if present:
            raise LectureError(
                f"{unpacked}: truncated or altered. Delete it, and it is downloaded again."
            ) from error
        raise LectureError(
            f"20 Newsgroups is missing and could not be downloaded ({error}). Get {ARCHIVE_URL} "
            f"in a browser, save it as {home / ARCHIVE} without unpacking it, and run this again. "
            "GRU_LECTURE_DATA names the folder for corpora."
        ) from error
    return str(home)


@cache
def load_posts(groups: tuple[str, ...], subset: str, remove: tuple[str, ...]) -> Texts:
    bunch = fetch_20newsgroups(
        data_home=require_newsgroups(), subset=subset, categories=groups, remove=remove
    )
    return Texts(bunch.data, bunch.target.tolist())
