"""Documents as one web page that needs nothing else, or as a part of a notebook."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from functools import cache
from hashlib import sha256
from html import escape
from pathlib import Path
from typing import TextIO

from slovene_coref.document import Document, Mention, Span
from slovene_coref.view.marks import Mark, Piece, marks_of, nest, title_of

STYLE, SCRIPT = Path(__file__).with_suffix(".css"), Path(__file__).with_suffix(".js")
FAULT_SIGNS = {"missed": "−", "spurious": "+", "wrong boundaries": "↔", "wrong link": "✗"}

_HELP = (
    "<p class=help>Point at a mention to see its chain. Click or press <kbd>Enter</kbd> to keep "
    "it, <kbd>←</kbd> <kbd>→</kbd> to follow it, and <kbd>Esc</kbd> to let go.</p>"
)
_GOLDEN_ANGLE = 137.5  # sets each hue far from those just before it


def write(documents: Iterable[Document], stream: TextIO) -> None:
    write_page("Coreference", map(_article, documents), stream)


def fragment(document: Document) -> str:
    style, script = _asset(STYLE), _asset(SCRIPT)
    body = f"<div class=coref>{_article(document)}{_HELP}</div>"
    return f"<style>{style}</style>{body}<script>{script}</script>"


def write_page(title: str, parts: Iterable[str], stream: TextIO) -> None:
    script = _asset(SCRIPT)
    digest = b64encode(sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    stream.write(
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        '<meta name="color-scheme" content="light dark">\n'
        f"<title>{title}</title>\n<style>{_asset(STYLE)}</style>\n<script>{script}</script>\n"
        f'<main class="coref page">\n<h1>{title}</h1>\n{_HELP}\n'
    )
    stream.writelines(part + "\n" for part in parts)
    stream.write("</main>\n</html>\n")


def article(id: str, body: str, entities: Iterable[str]) -> str:
    heading = f"<h2>{escape(id)}</h2>" if id else ""
    listed = "".join(entities)
    nav = f'<nav aria-label="Entities"><ol>{listed}</ol></nav>' if listed else ""
    return f"<article>{heading}{nav}{body}</article>"


def entity(number: int, mentions: Sequence[Mention], name: object, details: str) -> str:
    """An entry of the list beside the text."""
    title = escape(str(name or title_of(mentions)))
    return (
        f'<li><button data-chain={number} aria-pressed=false style="--hue:{_hue(number)}">'
        f"<b>{number}</b><bdi>{title}</bdi><small>{escape(details)}</small></button></li>"
    )


def marked_text(document: Document, marks: Iterable[Mark], span: Span) -> str:
    html, _ = _html(nest(document, marks, span))
    return f'<div class=text lang="" dir=auto>{html}</div>'


def _article(document: Document) -> str:
    entities = (
        entity(number, c.mentions, c.name, f"{c.type or ''} ×{len(c.mentions)}".lstrip())
        for number, c in enumerate(document.chains, 1)
    )
    text = marked_text(document, marks_of(document), (0, len(document.text)))
    return article(document.id, text, entities)


def _html(content: list[str | Piece]) -> tuple[str, int]:
    """The markup, and how many mentions deep it is: an outer box is padded around the inner."""
    parts, height = [], 0
    for item in content:
        if isinstance(item, str):
            parts.append(escape(item, quote=False))
        else:
            inner, below = _html(item.content)
            parts.append(f"<span {_attributes(item, below)}>{inner}</span>")
            height = max(height, below + 1)
    return "".join(parts), height


def _attributes(piece: Piece, height: int) -> str:
    mark = piece.mark
    classes = "mention" + " first" * piece.is_first + " last" * piece.is_last
    about = [f"chain {mark.chain}", mark.fault]
    if mark.mention.confidence is not None:
        about.append(f"confidence {mark.mention.confidence:.2f}")
    attributes = [
        f'class="{classes}" data-chain={mark.chain} title="{", ".join(filter(None, about))}"',
        f'style="--hue:{_hue(mark.chain)};--height:{min(height, 3)}"',
        "tabindex=0 role=button" if piece.is_first else "",
        f'data-fault="{FAULT_SIGNS[mark.fault]}"' if mark.fault else "",
        f"data-twin={mark.twin}" if mark.twin is not None else "",
    ]
    return " ".join(filter(None, attributes))


def _hue(chain: int) -> int:
    return round(110 + chain * _GOLDEN_ANGLE) % 360


@cache
def _asset(path: Path) -> str:
    return path.read_text(encoding="utf-8")
