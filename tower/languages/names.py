"""The symbols' names in each language."""

from games.deck import Symbol
from tower.cards.faces import Faces
from tower.cards.folder import BuiltInFaces
from tower.languages import catalogue


def symbols_in(faces: Faces, language: str) -> tuple[Symbol, ...]:
    """A deck's symbols, in order, with their names in a language. A family's own deck keeps its names."""
    if language == "en" or not isinstance(faces, BuiltInFaces):
        return faces.deck.symbols
    entries = (catalogue(language).pgettext("symbol", symbol.name) for symbol in faces.deck.symbols)
    names = ([name.strip() for name in entry.split("/")] for entry in entries)
    return tuple(Symbol(name, tuple(others)) for name, *others in names)
