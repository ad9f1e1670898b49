"""Making and printing decks. Every module but `writer` needs `require_extra("deck")` first."""
