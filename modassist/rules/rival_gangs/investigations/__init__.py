"""Investigation cards: their data, the conditions and deeds that they are made of, and the rule."""
