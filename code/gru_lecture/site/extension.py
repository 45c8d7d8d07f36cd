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

FONTS = [("source-sans-3", 400), ("source-sans-3", 700), ("source-code-pro", 400)]
SEARCH = ["lunr/lunr", "lunr-languages/min/lunr.stemmer.support", "lunr-languages/min/lunr.es"]


def write_assets(results: Results, brand: Brand) -> list[str]:
    """Returns the names of the files written."""
    root = results.root
    install_packages(root)
    assets = libraries(root) | bundles(root)
    assets["base.css"] = base_stylesheet(brand)
    assets["widget-data.js"] = widget_data(results)
    if brand.logo:
        assets[f"logo{brand.logo.suffix.lower()}"] = brand.logo.read_bytes()
    for name, content in assets.items():
        write_atomically(root / EXTENSION / "assets" / name, content)
    return list(assets)


def install_packages(root: Path, dev: bool = False) -> None:
    """The npm packages that a render needs and, with `dev`, those of the linters and the tests."""
    listed = json.loads(read_text(root / "package.json"))
    wanted = listed["dependencies"]
    if dev:
        wanted |= listed["devDependencies"]
    if all(installed_version(root, name) == version for name, version in wanted.items()):
        return
    dev_option = "--include=dev" if dev else "--omit=dev"
    call("npm", "install", dev_option, "--no-package-lock", "--no-audit", "--no-fund", cwd=root)


def installed_version(root: Path, package: str) -> str | None:
    manifest = root / "node_modules" / package / "package.json"
    if not manifest.exists():
        return None
    return json.loads(read_text(manifest))["version"]


def libraries(root: Path) -> dict[str, bytes]:
    """KaTeX and the fonts, with the licences of what the pages take from npm packages."""
    modules = root / "node_modules"
    katex = modules / "katex" / "dist"
    sources = {}
    for file in *katex.glob("katex.min.*"), *katex.glob("fonts/*.woff2"):
        sources[f"katex/{file.relative_to(katex).as_posix()}"] = file
    for name in "katex", "lunr", "lunr-languages":
        sources[f"{name}/LICENSE.txt"] = modules / name / "LICENSE"
    for font, weight in FONTS:
        package = modules / "@fontsource" / font
        sources[f"fonts/{font}-LICENSE.txt"] = package / "LICENSE"
        sources[f"fonts/{font_file(font, weight)}"] = package / "files" / font_file(font, weight)
    return {name: source.read_bytes() for name, source in sources.items()}


def font_file(font: str, weight: int) -> str:
    return f"{font}-latin-{weight}-normal.woff2"


def base_stylesheet(brand: Brand) -> bytes:
    """The colours, as CSS variables, and the fonts."""
    colors = COLORS | accents(brand.accent)
    colors["logo-plate"] = "var(--cover, var(--ink))" if brand.logo_needs_dark else "#fff"
    variables = " ".join(f"--{name}: {color};" for name, color in colors.items())
    rules = [f":root {{ {variables} }}"]
    for font, weight in FONTS:
        family = font.replace("-", " ").title()
        source = f"url(fonts/{font_file(font, weight)})"
        face = f'font-family: "{family}"; font-weight: {weight}; src: {source};'
        rules.append(f"@font-face {{ {face} }}")
    return "\n".join(rules).encode()


def widget_data(results: Results) -> bytes:
    """What the widgets take from Python, as a classic script: fetch() fails from file://."""
    sizes = {"d": d, "hidden": D_h, "vocabulary": VOCABULARY, "classes": CLASSES}
    data: dict[str, Any] = {"blocks": BLOCKS, "sizes": sizes, **MARKS}
    for name in results.sections:
        findings = part(name, "findings")
        if hasattr(findings, "widget_data"):
            data |= findings.widget_data(results)
    compact = json.dumps(data, separators=(",", ":"))
    return f"window.Lecture = {{ data: {compact} }};\n".encode()


def bundles(root: Path) -> dict[str, bytes]:
    """One script and one stylesheet a folder: its own files by name, then its subfolders'."""
    extension = root / EXTENSION
    found = {}
    for folder in *extension.glob("browser/*"), extension / "widgets":
        for suffix in ".js", ".css":
            files = sorted(folder.glob(f"*{suffix}")) + sorted(folder.glob(f"*/*{suffix}"))
            if files:
                found[folder.name + suffix] = b"\n".join(file.read_bytes() for file in files)
    search = [(root / "node_modules" / f"{name}.min.js").read_bytes() for name in SEARCH]
    found["page.js"] = b";\n".join([*search, found["page.js"]])
    return found
