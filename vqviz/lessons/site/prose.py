"""A lesson's Markdown as HTML that needs no script, no font and no other site."""

import html
from collections.abc import Sequence
from typing import Any
from urllib.parse import parse_qsl, quote, urlsplit
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

from vqviz.wording.glossary import explained


def as_html(markdown: str) -> str:
    """Any HTML in it stays text. Terms explain themselves, and formulas become MathML."""
    reader = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    reader.use(dollarmath_plugin, allow_labels=False, double_inline=True, renderer=_formula)
    reader.add_render_rule("link_open", _link)
    reader.add_render_rule("image", _image)
    tokens = reader.parse(markdown)
    texts = [each for block in tokens for each in block.children or () if each.type == "text"]
    # All at once, so that a term is marked only the first time. The parser lets no NUL through.
    marked = explained("\0".join(html.escape(text.content, quote=False) for text in texts))
    for text, content in zip(texts, marked.split("\0"), strict=False):
        text.type, text.content = "html_inline", content
    return str(reader.renderer.render(tokens, reader.options, {}))


def _formula(latex: str, options: dict[str, Any]) -> str:
    try:
        formula = convert_to_element(
            latex, display="block" if options["display_mode"] else "inline"
        )
    except Exception as error:  # its errors share no class
        raise ValueError(f"The formula ${latex}$ cannot be read.") from error
    # The library's own way to text would let the tags in \text{…} through.
    for element in formula.iter():
        element.text = html.unescape(element.text or "")
        if element.text == "|":  # browsers would space it as a relation
            element.attrib |= {"lspace": "0", "rspace": "0"}
        for name in ("href", "style", "src"):
            element.attrib.pop(name, None)
    return tostring(formula, encoding="unicode")


def _link(renderer: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
    """Of the app's pages the site has only the lessons. A link to another is just its words."""
    address = str(tokens[index].attrs["href"])
    if not address.startswith("/"):
        return _leaving(address)
    keys = dict(parse_qsl(urlsplit(address).query))
    if "lesson" not in keys:
        return "<a>"
    return f'<a href="#{quote(keys["lesson"])}/{quote(keys.get("screen", "1"))}">'


def _image(renderer: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
    """An image on another site becomes a link, so that the page asks nothing of that site."""
    address, words = str(tokens[index].attrs["src"]), html.escape(tokens[index].content)
    if address.startswith("data:"):
        return f'<img src="{html.escape(address)}" alt="{words}">'
    return f"{_leaving(address)}{words or 'A picture'}</a>"


def _leaving(address: str) -> str:
    return f'<a href="{html.escape(address)}" target="_blank" rel="noopener">'
