"""Making and printing decks. Import it only after `require_extra("deck")`."""
