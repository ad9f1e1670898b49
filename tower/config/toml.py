"""From the config file's text to TOML's tables."""

import re
import tomllib
from itertools import accumulate
from typing import Any

_DEEPEST = 8
_STRINGS_AND_COMMENTS = re.compile(r""""[^"\n]*"|'[^'\n]*'|#.*""")
_BOOLEAN = re.compile(r"^([ \t]*[\w.]+[ \t]*=[ \t]*)(true|false)\b", re.I | re.M)


def parse_toml(text: str) -> dict[str, Any]:
    """Raises ValueError, in words for the user."""
    bare = _STRINGS_AND_COMMENTS.sub("x", text)
    depths = accumulate(1 if bracket in "[{" else -1 for bracket in re.findall(r"[][{}]", bare))
    dots = (part.count(".") for part in re.split(r"[=,\n]", bare))
    too_deep = ValueError(f"it is nested too deeply; the limit is {_DEEPEST} levels. Is it the right file?")
    if max((0, *depths, *dots)) > _DEEPEST:
        raise too_deep
    try:
        return tomllib.loads(lower_booleans(text))
    except RecursionError:
        raise too_deep from None
    except tomllib.TOMLDecodeError as error:
        raise ValueError(_explain(str(error), text.rstrip().split("\n"))) from None
    except ValueError:
        raise ValueError("a number has too many digits.") from None


def lower_booleans(text: str) -> str:
    """People write True, as in Python."""
    return _BOOLEAN.sub(lambda found: found[1] + found[2].lower(), text)


def _explain(complaint: str, lines: list[str]) -> str:
    reason, _, where = complaint.rpartition(" (at ")
    found = re.match(r"line (\d+)", where)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    line = lines[number - 1].strip()
    if "twice" in reason or "overwrite" in reason:
        cure = "Give each table and each key only once."
    elif re.search("[\u2018\u2019\u201c\u201d]", line):
        cure = 'Use straight quotes: "...".'
    elif "\xa0" in line:
        cure = "Type its spaces again: one is a no-break space, as pasted from a web page."
    elif "\\" in line:
        cure = "Write paths with / and not \\."
    elif re.search(r"= *\d+,\d", line):
        cure = "Write numbers with a point, as in 7.5."
    else:
        cure = 'Write [table] or key = value, with words in quotes: "...".'
    return f"line {number}: {reason.lower()[:60]}, in {line[:50]!r}.\n{cure}"
