"""MathML as one readable line."""

from termloom.corpusbuilder.nodes import Node
from termloom.tei import Element, local_name

# How MathML's elements set out their children.
_LAYOUTS = {
    "mfrac": "({})/({})",
    "msup": "{}^{}",
    "msub": "{}_{}",
    "msubsup": "{}_{}^{}",
    "munderover": "{}_{}^{}",
    "mroot": "({})^(1/{})",
}
_AROUND = {"msqrt": "√({})", "mtd": "{} "}


def formula(math: Element) -> Node:
    for annotation in math.iter("{*}annotation"):
        if "tex" in annotation.get("encoding", "").lower() and annotation.text:
            return Node("formula", [annotation.text.strip()], {"notation": "TeX"})
    return Node("formula", [_line(math)])


def _line(element: Element) -> str:
    name = local_name(element).rpartition(":")[2]
    if name in ("", "annotation", "annotation-xml"):
        return ""
    parts = [_line(child) for child in element]
    if name in _LAYOUTS and len(parts) == _LAYOUTS[name].count("{}"):
        return _LAYOUTS[name].format(*parts)
    text = (element.text or "").strip() + "".join(parts)
    return _AROUND.get(name, "{}").format(text)
