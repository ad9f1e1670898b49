import io

import pytest

from tower.text import read_text

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
@pytest.mark.parametrize("text", ["press", "Käse", "# 360°\n", "un œuf\nété\n“çà”\n"])
def test_text_is_the_same_however_it_was_saved(text, encoding):
    for line_end in ("\n", "\r\n", "\r"):
        assert read_text(io.BytesIO(text.replace("\n", line_end).encode(encoding)), 1) == text


def test_a_file_past_the_limit_is_refused():
    assert len(read_text(io.BytesIO(b"#" * 1024), 1)) == 1024
    with pytest.raises(ValueError, match="the limit is 1 kB"):
        read_text(io.BytesIO(b"#" * 1025), 1)
