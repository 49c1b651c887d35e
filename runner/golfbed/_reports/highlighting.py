"""Sources and their notes as HTML."""

import re
from typing import ClassVar

from markupsafe import Markup, escape
from pygments import highlight, token
from pygments.formatters import HtmlFormatter
from pygments.lexer import Lexer, RegexLexer
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from golfbed._reports.text import visible_lines

_LONGEST_HIGHLIGHTED = 20_000
_INLINE = re.compile(r"(?<!`)(`{1,2})(?!`)(?P<code>.+?)(?<!`)\1(?!`)|\*\*(?P<bold>[^*`]+)\*\*")


class _AnyLanguage(RegexLexer):
    """What most languages have in common, for those that Pygments does not know."""

    tokens: ClassVar = {
        "root": [
            (r'"(\\.|[^"\\\n])*"', token.String),
            (r"(?<!\S)# .*", token.Comment),
            (r"\b(def|if|then|elif|else|end|as|and|or|not|for|while|return)\b", token.Keyword),
            (r"\d+", token.Number),
            (r"\$\w+", token.Name.Variable),
            (r"\w+|.|\n", token.Text),
        ]
    }


def source_html(source: str, language: str) -> Markup:
    source = visible_lines(source)
    if len(source) > _LONGEST_HIGHLIGHTED:
        return escape(source)
    try:
        lexer: Lexer = get_lexer_by_name(language, stripnl=False)
    except ClassNotFound:
        lexer = _AnyLanguage(stripnl=False)
    return Markup(highlight(source, lexer, HtmlFormatter(nowrap=True, classprefix="t-")).removesuffix("\n"))


def note_html(note: str) -> Markup:
    """The Markdown that notes use: paragraphs, bullets, code and bold. Anything else stays text."""
    blocks = []
    for number, part in enumerate(re.split(r"(?m)^```.*\n?", visible_lines(note))):
        if number % 2:
            blocks.append(Markup("<pre>{}</pre>").format(part))
            continue
        for block in filter(None, map(str.strip, re.split(r"\n\s*\n|\n(?=[-*] )", part))):
            is_bullet = block.startswith(("- ", "* "))
            shape = Markup('<p class="bullet">{}</p>' if is_bullet else "<p>{}</p>")
            blocks.append(shape.format(_inline(block[2 * is_bullet :])))
    return Markup("").join(blocks)


def _inline(text: str) -> Markup:
    pieces, end = [], 0
    for found in _INLINE.finditer(text):
        code = found["code"] and re.sub(r"^ (.*\S.*) $", r"\1", found["code"])
        shape = Markup("{}<code>{}</code>" if code else "{}<b>{}</b>")
        pieces.append(shape.format(text[end : found.start()], code or found["bold"]))
        end = found.end()
    return Markup("").join(pieces) + text[end:]
