"""Write a figure as an SVG that is small, the same on every run, and safe to put inside a page."""

import io
import re
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import matplotlib as mpl
from matplotlib.figure import Figure
from matplotlib.text import Text

NAMESPACE = "http://www.w3.org/2000/svg"
XLINK_HREF = "{http://www.w3.org/1999/xlink}href"
COORDINATES = "d", "x", "y", "width", "height"
SPARE_DECIMALS = re.compile(r"(?<=\.\d\d)\d+")


def to_svg(figure: Figure, name: str) -> str:
    """`name` keeps the ids inside this figure apart from those of the others in the page."""
    buffer = io.StringIO()
    with mpl.rc_context({"svg.hashsalt": name}):
        figure.savefig(buffer, format="svg", transparent=True)
    drawn = ElementTree.fromstring(buffer.getvalue())
    root = Element("svg", root_attributes(figure))
    # Beside the drawing are only the date and a style that would apply to the whole page.
    root.extend(drawn.findall(f"{{{NAMESPACE}}}g"))
    root.extend(drawn.findall(f"{{{NAMESPACE}}}defs[{{{NAMESPACE}}}clipPath]"))
    for element in root.iter():
        simplify_element(element)
    unwrap_groups(root)
    return ElementTree.tostring(root, encoding="unicode") + "\n"


def root_attributes(figure: Figure) -> dict[str, str]:
    width, height = [round(72 * inches) for inches in figure.get_size_inches()]  # whatever its dpi
    sizes = [float(text.get_fontsize()) for text in figure.findobj(Text) if text.get_text()]
    return {
        "xmlns": NAMESPACE,
        "viewBox": f"0 0 {width} {height}",
        "width": str(width),
        "height": str(height),
        "font-family": "'Source Sans 3', sans-serif",
        "stroke-linejoin": "round",
        "data-smallest-text": f"{min(sizes, default=32):g}",
    }


def simplify_element(element: Element) -> None:
    element.tag = element.tag.removeprefix(f"{{{NAMESPACE}}}")
    attributes = element.attrib
    if element.tag == "g":
        gid = attributes.pop("id", "")  # every figure has the same ones, such as "text_1"
        if gid.startswith("class:"):
            attributes["class"] = gid.removeprefix("class:")
    if XLINK_HREF in attributes:
        attributes["href"] = attributes.pop(XLINK_HREF)
    if "style" in attributes:
        attributes["style"] = remove_font_family(attributes["style"])
    if attributes.get("transform", "").startswith(("rotate(0 ", "rotate(-0 ")):
        del attributes["transform"]
    for name in COORDINATES:
        if name in attributes:
            attributes[name] = " ".join(SPARE_DECIMALS.sub("", attributes[name]).split())


def remove_font_family(style: str) -> str:
    """Drop the font's name from a style, so that the text takes the page's font."""
    declarations = []
    for declaration in style.split(";"):
        name, _, value = declaration.strip().partition(": ")
        if name == "font":  # matplotlib 3.9 writes "font: italic 700 32px 'DejaVu Sans'"
            *variants, size = value.partition("px")[0].split()
            for variant in variants:
                kind = "font-weight" if variant.isdigit() else "font-style"
                declarations.append(f"{kind}: {variant}")
            declarations.append(f"font-size: {size}px")
        elif name and name != "font-family":
            declarations.append(f"{name}: {value}")
    return "; ".join(declarations)


def unwrap_groups(parent: Element) -> None:
    """Replace each group that has no attribute with its children, and give each element a line.

    A group is one more element for the browser to style.
    """
    if parent.tag == "text" or len(parent) == 0:
        return
    children: list[Element] = []
    for child in parent:
        unwrap_groups(child)
        if child.tag == "g" and not child.attrib:
            children.extend(child)
        else:
            children.append(child)
    parent[:] = children
    parent.text = "\n"
    for child in children:
        child.tail = "\n"
