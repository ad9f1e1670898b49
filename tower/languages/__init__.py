"""The display's languages. Each is one gettext .po file in this folder; English needs none."""

import gettext
import io
from contextvars import ContextVar
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent
LANGUAGES = ("en", *sorted(file.stem for file in FOLDER.glob("*.po")))

in_use = ContextVar("language", default="en")  # the screen sets this before it paints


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


def _(text: str) -> str:
    """The text in the language in use."""
    return catalogue(in_use.get()).gettext(text)


def ngettext(singular: str, plural: str, count: int) -> str:
    """The form that goes with this count, with the count in place of `{n}`."""
    return catalogue(in_use.get()).ngettext(singular, plural, count).format(n=count)


def N_(text: str) -> str:  # noqa: N802 (gettext's own name)
    """Marks a text for extraction. It stays English until it is passed to `_`."""
    return text
