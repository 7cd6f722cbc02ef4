"""The code in the docs, so that tests can run it as it is written."""

import re

from support.flipbook import ROOT


def code_blocks(page: str) -> list[tuple[str, str]]:
    """Each fenced block's language and text."""
    return re.findall(r"^```(\w*)\n(.*?)^```$", (ROOT / "docs" / page).read_text(), re.M | re.S)


def code_block(page: str, holding: str) -> str:
    return next(text for _, text in code_blocks(page) if holding in text)
