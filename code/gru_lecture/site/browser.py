"""Find a browser: GRU_LECTURE_BROWSER, one on PATH, an installed Chrome or Edge, Playwright's."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from playwright.sync_api import Browser, Error, Playwright

from gru_lecture.store.errors import LectureError

# The first is Chromium with no windows, which starts and draws faster.
NAMES = ["chromium-headless-shell", "chromium", "chromium-browser"]
NAMES += ["google-chrome", "google-chrome-stable", "chrome"]
# Each new window would load two pages of Chromium's address bar, which costs as much as the deck.
# This option replaces Playwright's own, so the rest repeats those of its features that matter here.
LEAN = "--disable-features=" + ",".join(
    ["WebUIOmniboxPopup", "WebUIOmniboxAimPopup"]
    + ["AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "PaintHolding"]
    + ["MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints", "PreconnectToSearch"]
    + ["AimEnabled", "HttpsUpgrades", "LensOverlay", "ThirdPartyStoragePartitioning"]
)
OPTIONS = [LEAN, "--disable-gpu"]


class NoBrowser(LectureError):
    pass


def launch(playwright: Playwright) -> Browser:
    name = os.environ.get("GRU_LECTURE_BROWSER") or first_on_path(NAMES)
    if name is None:
        for channel in "chrome", "msedge":  # on macOS and Windows they are not on PATH
            with suppress(Error):
                return playwright.chromium.launch(channel=channel, args=OPTIONS)
        if not Path(playwright.chromium.executable_path).exists():
            install = [sys.executable, "-m", "playwright", "install", "chromium"]
            subprocess.run(install, capture_output=True, check=False)
    else:
        name = shutil.which(name) or name
    try:
        return playwright.chromium.launch(executable_path=name, args=OPTIONS)
    except Error as error:
        raise NoBrowser(
            f"no Chromium, Chrome or Edge could be started ({error.message.splitlines()[0]}). "
            "Install one, or name it in GRU_LECTURE_BROWSER."
        ) from error


def first_on_path(names: list[str]) -> str | None:
    for name in names:
        if shutil.which(name):
            return name
    return None
