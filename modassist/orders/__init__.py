"""From a person's words to moves: the reader, the order book and the resolver. Knows no game."""
