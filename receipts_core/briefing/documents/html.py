"""Web pages and Markdown, as a browser would show them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import tinycss2
from bs4.dammit import EncodingDetector, UnicodeDammit
from cssselect import HTMLTranslator, SelectorError
from lxml import etree

from receipts_core.briefing.documents.grid import Cell, table_blocks
from receipts_core.briefing.documents.text import KINDS, Content, joined, one_line, raised, read_plain
from receipts_core.errors import InputError

# Real pages nest a few dozen tags deep. The parser drops, without a word, what lies deeper than 2,048.
DEPTH_LIMIT = 2_000
# Each rule of a style sheet that hides something is one more pass over the page.
_MOST_RULES = 200

_BLOCKS = dict.fromkeys(
    "address article aside blockquote caption dd details div dl dt figcaption figure footer form header hr main nav ol "  # noqa: SIM905
    "p pre section summary table td th tr ul".split(),
    "",
) | {"li": "- ", "title": "# ", **{f"h{level}": "# " for level in range(1, 7)}}
_UNSEEN = frozenset(["script", "style", "noscript", "template", "svg", "del", "s", "strike"])
_HIDES = re.compile(
    r"display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)|line-through|(?<![\w-])color\s*:\s*transparent"
    r"|(?<![\w-])(?:font-size|opacity)\s*:\s*0(?![.\d]*[1-9])|(?<![\w-])(?:left|text-indent)\s*:\s*-\d{4}",
    re.IGNORECASE,
)
_WHITE = re.compile(r"(?<![\w-])color\s*:\s*(?:white|#fff(?:fff)?)\b", re.IGNORECASE)
_RAISES = re.compile(r"vertical-align\s*:\s*super|position\s*:\s*relative\s*;\s*top\s*:\s*-", re.IGNORECASE)
_FLOATS = re.compile(r"float\s*:\s*(?:left|right)", re.IGNORECASE)


def read_markdown(data: bytes, name: str) -> Content:
    from markdown_it import MarkdownIt

    # By default it drops, without a word, what is more than nine lists deep.
    parser = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
    return _read(parser.render(read_plain(data, name).text), name)


def read_html(data: bytes, name: str) -> Content:
    # Browsers read Latin-1 as Windows-1252, and a page that was saved again as UTF-8 keeps its old declaration.
    declared = re.sub("^iso-8859-1$", "", EncodingDetector.find_declared_encoding(data[:4096], is_html=True) or "")
    markup = UnicodeDammit(data, user_encodings=["utf-8", declared or "windows-1252"]).unicode_markup or ""
    if "\0" in markup:
        raise InputError(f"{name} is not a {KINDS} file.")
    return _read(markup, name)


def _read(markup: str, name: str) -> Content:
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True)
    # The parser drops whatever follows the end of the page, which browsers show.
    root = etree.fromstring(re.sub(r"(?i)</(?:html|body)\s*>", "", markup).encode(errors="replace") or b" ", parser)
    if root is None:
        return Content("")
    depth = 0
    for event, _ in etree.iterwalk(root, events=("start", "end")):
        if (depth := depth + (1 if event == "start" else -1)) > DEPTH_LIMIT:
            raise InputError(f"{name} nests its tags more than {DEPTH_LIMIT:,} deep; save it as text or PDF.")
    _apply_style_sheets(root)
    _apply_styles(root, on_white=not re.search("(?i)background|bgcolor|stylesheet", markup))
    return Content(joined(_blocks(root)))


def _apply_style_sheets(root: Any) -> None:
    """Copies onto each element the rules that hide or raise it."""
    rules = [
        (tinycss2.serialize(rule.prelude), style)
        for sheet in root.iter("style")
        if sheet.get("media") != "print"
        for rule in tinycss2.parse_stylesheet(sheet.text or "")
        if rule.type == "qualified-rule"
        if _HIDES.search(style := tinycss2.serialize(rule.content)) or _RAISES.search(style) or _WHITE.search(style)
    ]
    classes = {name for names in root.xpath("//@class") for name in names.split()} if rules else set()
    selectors = [(one, style) for several, style in rules for one in several.split(",")]
    used = [(one, style) for one, style in selectors if classes.issuperset(re.findall(r"\.([\w-]+)", one))]
    for selector, style in used[:_MOST_RULES]:
        with suppress(SelectorError, etree.XPathError, ValueError):
            for element in root.xpath(HTMLTranslator().css_to_xpath(selector)):
                element.set("style", f"{style};{element.get('style', '')}")


def _apply_styles(root: Any, on_white: bool) -> None:
    """Empties what is struck out or hidden. A hidden body is one that a script shows once the page has loaded."""
    for element in root.xpath("/html/*//*[@style or @hidden]"):
        style = element.get("style", "")
        if "hidden" in element.attrib or _HIDES.search(style) or (on_white and _WHITE.search(style)):
            # A cell that is struck out still holds its place in the row.
            kept = dict(element.attrib) if element.tag in ("td", "th") and "none" not in style else None
            element.clear(keep_tail=True)
            element.tag = "del" if kept is None else "td"
            element.attrib.update({name: kept[name] for name in ("colspan", "rowspan") if kept and name in kept})
        elif element.tag not in _BLOCKS and _RAISES.search(style):
            element.tag = "sup"
        elif element.tag == "span" and _FLOATS.search(style) and " " in "".join(element.itertext()).strip():
            element.tag = "aside"


def _blocks(root: Any) -> Iterator[str]:
    """The blocks of text in an element. A side note within a sentence follows the block that holds it."""
    pieces: list[str] = []
    notes: list[str] = []
    lead = ""
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        tag, opens = element.tag, event == "start"
        is_note = tag == "aside" and element is not root and bool((element.tail or "").strip())
        if tag in _BLOCKS and not is_note:
            if text := one_line("".join(pieces)):
                yield from (lead + text, *notes)
                notes = []
            pieces, lead = [], (_BLOCKS[tag] or ("" if text else lead)) if opens else ""
        if not opens:
            pieces.append("" if element is root else element.tail or "")
        elif is_note:
            notes.append(one_line("".join(element.itertext())))
            walk.skip_subtree()
        elif tag == "table" and element.find(".//table") is None:
            yield from _table(element)
            walk.skip_subtree()
        elif tag in _UNSEEN or tag == "sup":
            pieces.append(_raised(element) if tag == "sup" else "")
            walk.skip_subtree()
        else:
            pieces.append(" " if tag == "br" else element.text or "")
    yield from (one_line("".join(pieces)), *notes)


def _raised(element: Any) -> str:
    mark = "".join(element.itertext())
    is_link = element.getparent().tag == "a" or element.find("a") is not None
    return raised(f"[{mark.strip('[] ')}]" if is_link and mark.strip().isdigit() else mark)


def _table(table: Any) -> list[str]:
    def span(cell: Any, name: str) -> int:
        given = cell.get(name, "").strip()
        return max(1, int(given[:4])) if given.isdecimal() else 1

    def text(cell: Any) -> str:
        return joined(_blocks(cell)) if len(cell) else one_line(cell.text or "")

    rows = [
        [Cell(text(cell), span(cell, "colspan"), span(cell, "rowspan")) for cell in row if cell.tag in ("td", "th")]
        for row in table.iter("tr")
    ]
    return [*map(text, table.iter("caption")), *table_blocks(rows)] if rows else [one_line("".join(table.itertext()))]
