"""From a file, as any editor saves it, to text."""

import json
import re
from typing import IO


def read_text(file: IO[bytes], limit_kb: int) -> str:
    """Raises ValueError, in words for the user."""
    data = file.read(limit_kb * 1024 + 1)
    if len(data) > limit_kb * 1024:
        raise ValueError(f"it is too large; the limit is {limit_kb} kB. Is it the right file?")
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", "replace")
    return re.sub("\r\n?", "\n", text)
