"""Markdown tables, and their places in docs/."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
DOCS = ROOT / "docs"

# Markdown, by the name of its place in a page.
Sections = dict[str, str]


def _cell(value: object) -> str:
    return f"{value:,.0f}" if isinstance(value, (int, float)) else str(value)


def table(headings: Sequence[str], rows: Iterable[Sequence[object]], text_columns: int = 1) -> str:
    """Numbers are rounded to whole ones. All but the first `text_columns` columns are right-aligned."""
    rule = ["---" if column < text_columns else "--:" for column in range(len(headings))]
    return "\n".join("| " + " | ".join(map(_cell, row)) + " |" for row in [headings, rule, *rows])


def rewrite(sections: Sections, page: str) -> None:
    """Replaces what stands between <!-- NAME --> and <!-- end -->."""
    path = DOCS / page
    text = path.read_text()
    for name, body in sections.items():
        found = re.search(rf"<!-- {name} -->\n(.*?)<!-- end -->", text, re.DOTALL)
        if found is None:
            raise LookupError(f"{path} has no section {name}")
        text = f"{text[: found.start(1)]}\n{body}\n\n{text[found.end(1) :]}"
    path.write_text(text)


def publish(sections: Sections, page: str) -> None:
    """Prints them too."""
    print("\n\n".join(f"{name}:\n{text}" for name, text in sections.items()), flush=True)
    rewrite(sections, page)
