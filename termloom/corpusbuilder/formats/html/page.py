"""Parses a page, and tells its content from the site around it."""

import re

from lxml import etree

from termloom.limits import XML_DEPTH
from termloom.tei import Element, check_depth, xml_safe

NEVER_SHOWN = (
    "script", "style", "template", "svg", "canvas", "iframe", "select", "textarea", "button", "audio", "video",
    "map", "rt", "rp", "dialog", "del",
)  # fmt: skip
# A section that folds away has its heading in a button.
_HEADING_BUTTONS = etree.XPath(
    "//button[parent::h1 | parent::h2 | parent::h3 | parent::h4 | parent::h5 | parent::dt]"
)
# Reviewers' comments and their marks, as Word and Google Docs save them.
_COMMENTS = etree.XPath(
    "//*[@class='msocomanchor' or @class='msocomtxt'] | //sup[a[starts-with(@href, '#cmnt')]]"
    " | //div[p/a[starts-with(@href, '#cmnt_ref')]]"
)
_FURNITURE_ROLES = frozenset({"navigation", "banner", "contentinfo", "search", "menu", "menubar", "dialog"})
# Words in a class or id. The first kind is furniture whatever it holds; the second only if it is mostly links.
_ALWAYS = re.compile(
    r"(?:^| )(?:navbar|navbox|breadcrumbs?|mw-editsection|mw-jump(?:-link)?|mw-cite-backlink|printfooter|noprint"
    r"|catlinks|sitesub|headerlink|skip-link|sr-only|screen-reader-text|visually-hidden|sphinxsidebar"
    r"|comments?-?(?:list|area|section|form)|disqus_thread|cookie-?(?:banner|notice|consent|bar)"
    r"|(?:site|page)-?footer)(?= |$)"
)
_IF_LINKS = re.compile(
    r"(?:^|[ _-])(?:nav|navigation|menu|sidebar|footer|header|toc|pagination|pager|share|social|related)(?![a-z])"
)
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.I)
_META_NAMES = {
    "title": ("citation_title", "dc.title"),
    "author": ("author", "citation_author", "dc.creator"),
    "date": ("date", "article:published_time", "citation_publication_date", "dc.date", "dcterms.date"),
}


def parse_page(text: str) -> Element:
    parser = etree.HTMLParser(
        encoding="utf-8",
        no_network=True,
        huge_tree=True,
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,
    )
    # Browsers show what follows these end tags; libxml2 would drop it.
    text = re.sub(r"</(?:body|html)\s*>", "", xml_safe(text), flags=re.I)
    root = etree.fromstring(text.encode(), parser) if text.strip() else None
    if any("depth" in error.message for error in parser.error_log.filter_from_fatals()):
        raise XML_DEPTH.error("The document's nesting")
    if root is None:
        return etree.Element("html")
    for button in _HEADING_BUTTONS(root):
        button.tag = "span"
    for comment in _COMMENTS(root) if "msocom" in text or "#cmnt" in text else ():
        comment.clear(keep_tail=True)
    etree.strip_tags(root, "font", "wbr")  # old pages open hundreds of `font`s and close none
    etree.strip_elements(root, *NEVER_SHOWN, with_tail=False)
    check_depth(root)
    return root


def read_metadata(root: Element) -> dict[str, str | None]:
    metas = {(m.get("name") or m.get("property", "")).lower(): m.get("content") for m in root.iter("meta")}
    found = {key: next(filter(None, map(metas.get, names)), None) for key, names in _META_NAMES.items()}
    return found | {
        "title": found["title"] or root.findtext(".//title"),
        "date": re.sub(r"T\d\d:.*", "", found["date"] or ""),
        "language": root.get("lang") or root.get("xml:lang"),
    }


def remove_navigation(root: Element) -> Element:
    """The element that holds a page's content, with menus, banners and hidden parts emptied."""
    body = root.find("body")
    body = root if body is None else body
    mains = body.xpath(".//main[not(@hidden)] | .//*[@role='main']")
    if mains and mains[-1] in mains[0].iter() and _size(mains[0]) * 5 >= _size(body):
        body = mains[0]
    _prune(body, _size(body), in_article=body.tag != "body")
    return body


def _size(element: Element) -> int:
    return int(element.xpath("string-length(normalize-space())"))


def _prune(parent: Element, page_size: int, in_article: bool) -> None:
    for element in parent:
        if _is_furniture(element, page_size, in_article):
            element.clear(keep_tail=True)
        else:
            _prune(element, page_size, in_article or element.tag in ("article", "main", "section"))


def _is_furniture(element: Element, page_size: int, in_article: bool) -> bool:
    tag = element.tag
    if not element.attrib and tag not in ("nav", "header", "footer", "aside", "noscript"):
        return False
    names = f"{element.get('class', '')} {element.get('id', '')}".lower()
    if "footnote" in names or element.get("role", "").startswith("doc-"):
        return False
    if tag == "nav" or element.get("role") in _FURNITURE_ROLES:
        return _size(element) * 2 < page_size or _is_links(element)  # an unclosed one holds the whole page
    is_hidden = element.get("hidden") not in (None, "until-found") or _HIDDEN.search(element.get("style", ""))
    is_comments = element.get("id") == "comments" and tag in ("div", "section") and not _is_section(element)
    if is_hidden or is_comments or _ALWAYS.search(names) or tag == "noscript":
        return _size(element) * 2 < page_size and element.find(".//math") is None
    if tag in ("header", "footer", "aside") and not in_article:
        is_content = element.find(".//h1") is not None or (tag == "aside" and not _is_links(element))
        return not is_content and _size(element) * 2 < page_size
    is_box = tag in ("div", "ul", "ol", "table", "td", "p", "aside", "footer")
    return is_box and bool(_IF_LINKS.search(names)) and _is_links(element) and element.find(".//h1") is None


def _is_section(element: Element) -> bool:
    """Whether it is a manual's section that happens to be called "Comments"."""
    return (element.tag == "section" and not element.get("class")) or element.get("class") == "section"


def _is_links(element: Element, share: float = 0.5) -> bool:
    return sum(_size(link) for link in element.iterfind(".//a[@href]")) >= share * _size(element)
