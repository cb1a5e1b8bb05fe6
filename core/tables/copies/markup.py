"""Small changes to XML as text. A parser would rename the prefixes on which Excel relies."""

import re
from collections.abc import Iterator


def elements(name: str, xml: str) -> Iterator[re.Match[str]]:
    """For an element that never holds another of its name."""
    return re.finditer(rf"(?s)<((?:\w+:)?){name}(?=[\s>/])[^>]*?(?:/>|>.*?</\1{name}\s*>)", xml)


def prefix_of(element: str) -> str:
    found = re.match(r"<(\w+:)", element)
    return found[1] if found else ""


def attribute(element: str, name: str) -> str:
    found = re.match(rf"""[^>]*?\s{name}\s*=\s*(["'])(.*?)\1""", element)
    return found[2] if found else ""


def with_attribute(element: str, name: str, value: object) -> str:
    bare = re.sub(rf"""^([^>]*?)\s{name}\s*=\s*(["']).*?\2""", r"\1", element)
    return re.sub(r"^<[\w:]+", rf'\g<0> {name}="{value}"', bare)


def appended(xml: str, parent: str, child: str) -> str:
    """With a last child, given without prefixes, in the first element of this name."""
    found = next(elements(parent, xml))
    element, prefix = found[0], found[1]
    opened = element[:-2] + ">" if element.endswith("/>") else element[: element.rindex("</")]
    if (stated := attribute(opened, "count")).isdecimal():
        opened = with_attribute(opened, "count", int(stated) + 1)
    child = re.sub(r"<(/?)(?!\w+:)(?=\w)", rf"<\g<1>{prefix}", child)
    return f"{xml[: found.start()]}{opened}{child}</{prefix}{parent}>{xml[found.end() :]}"
