"""CommonMark, with tables, footnotes, definition lists, TeX, front matter and raw HTML."""

import re
import tomllib

from markdown_it import MarkdownIt
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from termloom.corpusbuilder.documents import Draft
from termloom.corpusbuilder.formats.html.body import read_body
from termloom.corpusbuilder.formats.html.page import NEVER_SHOWN, parse_page
from termloom.corpusbuilder.pictures import Pictures
from termloom.corpusbuilder.plain import plain_lines
from termloom.corpusbuilder.writing import draft
from termloom.decoding import decode
from termloom.limits import XML_DEPTH

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(?=[\w-]+:|#)(.*?)\n(?:---|\.\.\.)[ \t]*$", re.S | re.M)
_HEADING_ID = re.compile(r"[ \t]\{#[\w:.-]+\}(?=</h\d>)")
# An unclosed "<title>" or "<script>" that prose mentions would swallow the rest of the document.
_SWALLOWING = re.compile(rf"<(title|xmp|plaintext|{'|'.join(NEVER_SHOWN)})\b", re.I)
_TOML_FRONT_MATTER = re.compile(r"\s*\+\+\+[ \t]*\n(.*?)\n\+\+\+[ \t]*$", re.S | re.M)

_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_PARSER.use(footnote_plugin).use(deflist_plugin)
_PARSER.use(
    dollarmath_plugin, allow_labels=False, allow_space=False, allow_digits=False
)  # "$5 or $6" is prose


def read(data: bytes) -> Draft:
    text = plain_lines(decode(data))
    metadata: dict[str, str] = {}
    for pattern, load in ((_FRONT_MATTER, _load_yaml), (_TOML_FRONT_MATTER, _load_toml)):
        if (front := pattern.match(text)) and isinstance(fields := load(front[1]), dict):
            metadata, text = _metadata(fields), text[front.end() :]
    _PARSER.options["maxNesting"] = XML_DEPTH.value + 1  # it drops what is deeper, so we must refuse first
    html = _HEADING_ID.sub("", _PARSER.render(text))
    closed = {name.lower() for name in re.findall(r"</(\w+)", html)}
    html = _SWALLOWING.sub(lambda tag: tag[0] if tag[1].lower() in closed else f"&lt;{tag[1]}", html)
    return draft(read_body(parse_page(f"<body>{html}"), Pictures()), metadata)


def _load_toml(text: str) -> object:
    try:
        fields = tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return None
    return fields | {"date": str(fields.get("date", ""))[:10]}


def _load_yaml(text: str) -> object:
    """None where the text between the rules is not metadata after all."""
    import yaml

    if len(text) > 50_000 or text.count("[") + text.count("{") > 200:  # PyYAML is slow on deep nesting
        return None
    try:
        return yaml.load(text, yaml.BaseLoader)  # it makes only strings, lists and mappings
    except yaml.YAMLError:
        return {} if all(re.match(r"[\w-]+:|\s|$", line) for line in text.split("\n")) else None


def _metadata(fields: dict[str, object]) -> dict[str, str]:
    fields = {"language": fields.get("lang")} | {key.lower(): value for key, value in fields.items()}
    found = {}
    for key in ("title", "author", "date", "language"):
        given = fields.get(key)
        values = given[:100] if isinstance(given, list) else [given]
        names = [value.get("name") if isinstance(value, dict) else value for value in values]
        found[key] = "; ".join(name for name in names if isinstance(name, str))
    return found
