"""The display's languages. Each is one gettext .po file in this folder; English needs none."""

import gettext
import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent
LANGUAGES = ("en", *sorted(file.stem for file in FOLDER.glob("*.po")))

_in_use = ContextVar("language", default="en")


@cache
def catalogue(language: str) -> gettext.NullTranslations:
    """Compiled in memory when it is first wanted, so there is no .mo file to go stale."""
    if language == "en":
        return gettext.NullTranslations()
    from babel.messages import mofile, pofile  # slow to load, and English does without it

    compiled = io.BytesIO()
    with (FOLDER / f"{language}.po").open("rb") as file:
        mofile.write_mo(compiled, pofile.read_po(file))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


@contextmanager
def using(language: str) -> Iterator[None]:
    """Within this, `_` and `ngettext` translate. Elsewhere, as on the command line, they give English."""
    token = _in_use.set(language)
    try:
        yield
    finally:
        _in_use.reset(token)


def _(text: str) -> str:
    """The text in the language in use."""
    return catalogue(_in_use.get()).gettext(text) if text else ""  # gettext keeps its header under ""


def ngettext(singular: str, plural: str, count: int) -> str:
    """The form that goes with this count, with the count in place of `{n}`."""
    return catalogue(_in_use.get()).ngettext(singular, plural, count).format(n=count)


def N_(text: str) -> str:  # noqa: N802 (gettext's own name)
    """Marks a text for extraction. It stays English until it is passed to `_`."""
    return text
