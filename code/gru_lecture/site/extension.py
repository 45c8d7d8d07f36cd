"""Generate the extension's assets: the scripts, styles and fonts that a page loads offline."""

import json
from pathlib import Path
from typing import Any

from gru_lecture.counts import BLOCKS
from gru_lecture.deck.examples import CLASSES, VOCABULARY, D_h, d
from gru_lecture.deck.spanish import MARKS
from gru_lecture.experiments import part
from gru_lecture.experiments.results import Results
from gru_lecture.figures.accents import accents
from gru_lecture.figures.palette import COLORS
from gru_lecture.site.places import EXTENSION
from gru_lecture.site.tools import call
from gru_lecture.store.brand import Brand
from gru_lecture.store.files import read_text, write_atomically

FONTS = {"source-sans-3": (400, 700), "source-code-pro": (400,)}
SEARCH = ["lunr/lunr", "lunr-languages/min/lunr.stemmer.support", "lunr-languages/min/lunr.es"]


def install_packages(root: Path, dev: bool = False) -> None:
    """What a render needs and, with `dev`, what the linters and the tests do."""
    listed = json.loads(read_text(root / "package.json"))
    wanted = listed["dependencies"] | (listed["devDependencies"] if dev else {})
    options = ["--include=dev" if dev else "--omit=dev", "--no-package-lock", "--no-audit"]
    for name, version in wanted.items():
        manifest = root / "node_modules" / name / "package.json"
        if not manifest.exists() or json.loads(read_text(manifest))["version"] != version:
            call("npm", "install", *options, "--no-fund", cwd=root)
            return


def libraries(root: Path, brand: Brand) -> dict[str, bytes]:
    """What the pages take from npm packages, and a stylesheet of the fonts and colours."""
    install_packages(root)
    modules = root / "node_modules"
    katex = modules / "katex" / "dist"
    copies = {
        f"katex/{path.relative_to(katex).as_posix()}": path
        for path in (*katex.glob("katex.min.*"), *katex.glob("fonts/*.woff2"))
    }
    for name in "katex", "lunr", "lunr-languages":
        copies[f"{name}/LICENSE.txt"] = modules / name / "LICENSE"
    plate = COLORS["ink"] if brand.logo_needs_dark else "#fff"
    colors = COLORS | accents(brand.accent) | {"logo-plate": plate}
    rules = [f":root {{ {' '.join(f'--{name}: {color};' for name, color in colors.items())} }}"]
    for font, weights in FONTS.items():
        package = modules / "@fontsource" / font
        copies[f"fonts/{font}-LICENSE.txt"] = package / "LICENSE"
        for weight in weights:
            file = f"{font}-latin-{weight}-normal.woff2"
            copies[f"fonts/{file}"] = package / "files" / file
            rules.append(
                f'@font-face {{ font-family: "{font.replace("-", " ").title()}"; '
                f"font-weight: {weight}; src: url(fonts/{file}); }}"
            )
    files = {name: source.read_bytes() for name, source in copies.items()}
    return files | {"base.css": "\n".join(rules).encode()}


def widget_data(results: Results) -> bytes:
    """What the widgets take from Python, as a classic script: fetch() fails from file://."""
    sizes = {"d": d, "hidden": D_h, "vocabulary": VOCABULARY, "classes": CLASSES}
    data: dict[str, Any] = {"blocks": BLOCKS, "sizes": sizes, **MARKS}
    for name in results.sections:
        if export := getattr(part(name, "findings"), "widget_data", None):
            data |= export(results)
    return f"window.Lecture = {{ data: {json.dumps(data, separators=(',', ':'))} }};\n".encode()


def bundles(root: Path) -> dict[str, bytes]:
    """One script and one stylesheet a folder: its own files by name, then its subfolders'."""
    found = {}
    for folder in *(root / EXTENSION).glob("browser/*"), root / EXTENSION / "widgets":
        for suffix in ".js", ".css":
            if paths := sorted(folder.glob(f"*{suffix}")) + sorted(folder.glob(f"*/*{suffix}")):
                found[folder.name + suffix] = b"\n".join(path.read_bytes() for path in paths)
    search = [(root / "node_modules" / f"{name}.min.js").read_bytes() for name in SEARCH]
    return found | {"page.js": b";\n".join([*search, found["page.js"]])}


def write_assets(results: Results, brand: Brand) -> list[str]:
    """Returns the names of the files that the pages load."""
    root = results.root
    assets = libraries(root, brand) | {"widget-data.js": widget_data(results)} | bundles(root)
    if brand.logo:
        assets[f"logo{brand.logo.suffix.lower()}"] = brand.logo.read_bytes()
    for name, data in assets.items():
        write_atomically(root / EXTENSION / "assets" / name, data)
    return list(assets)
