"""The markup of wikis and reStructuredText, put into Markdown for showing. The stored text stays as it was."""

import re
from collections.abc import Iterator

_CODE = re.compile(r"(^```.*?^```|``[^`\n]+``|(?<![^\s(])`[^`\n]+`(?![_`]))", re.MULTILINE | re.DOTALL)
_ITEM = re.compile(r"(#\.|[#*]{1,6}:?) *(\S.*)")
_INLINE = [
    (re.compile(pattern, re.MULTILINE | re.IGNORECASE), markdown)
    for pattern, markdown in {
        r"'''(\S[^\n]{0,300}?)'''": r"**\1**",
        r"(?<!')''([^\s'][^\n]{0,300}?)''": r"*\1*",
        r"\[/?b]|</?(?:b|strong)>": "**",
        r"\[/?i]|</?(?:i|em)>": "*",
        r"<br ?/?>": "  \n",
        r"</?(?:nowiki|span|div|u)\b[^<>\n]{0,200}>|__(?:NO)?TOC__": "",
        r"\[\[(https?://[^\s|\[\]]{1,300})\|([^\[\]\n]{1,200})]]": r"[\2](\1)",
        r"\[\[(?:[^|\[\]\n]{0,200}\||#)?([^\[\]\n]{1,200})]]": r"\1",
        r"\[(https?://[^\s\[\]]{1,300}) ([^\[\]\n]{1,200})](?!\()": r"[\2](\1)",
        r"`([^`<\n]{1,200}) <(https?://[^\s<>]{1,300})>`__?": r"[\1](\2)",
        r":[a-z]{1,12}:`([^`<\n]{1,200}?)(?: <[^<>\n]{1,200}>)?`": r"\1",
        r"`([^`<\n]{1,200}?)(?: <[^<>\n]{1,200}>)?`__?": r"\1",
        r"^(={2,6}) ?([^=\n]{1,200}?) ?\1$": r"#### \2",
        r"^\.\. (note|warning|important|tip)::": r"**\1:**",
        r"^\.\. (?:code|code-block)::.*|^\.\. _[^\n]{1,80}:$": "",
        r"(?<=\w)::$": ":",
        r"^:([\w ]{1,30}): ": r"- **\1:** ",
        r"^:{1,6} +": "> ",
    }.items()
]


def as_markdown(text: str) -> str:
    """Only what means nothing, or nothing likely, in Markdown is changed. Code is left alone."""
    parts = _CODE.split("\n".join(_with_lists(text.split("\n"))))
    for pattern, markdown in _INLINE:
        parts[::2] = [pattern.sub(markdown, prose) for prose in parts[::2]]
    return "".join(parts)


def _with_lists(lines: list[str]) -> Iterator[str]:
    """A wiki's items begin with a # or * for each level. Unlike headings, they are sentences or stand together."""
    in_code, indents = False, [0]
    for above, line, below in zip(["", *lines], lines, [*lines[1:], ""], strict=False):
        in_code ^= line.startswith("```")
        item = None if in_code else _ITEM.fullmatch(line)
        is_a_sentence = re.fullmatch(r"#+:? .*[.;,]", line)
        if item is None or (item[1][0] == "*" and (not line.startswith(f"{item[1]} ") or line == "* * *")):
            yield line
        elif item[1] == "#." or "*" in item[1] or is_a_sentence or "#" in (above[:1], below[:1]):
            marks = item[1].rstrip(".")
            del indents[len(marks) :]
            bullet = {"#": "1. ", "*": "* ", ":": ""}[marks[-1]]
            yield " " * indents[-1] + bullet + item[2]
            indents.append(indents[-1] + len(bullet))
        else:
            yield line
