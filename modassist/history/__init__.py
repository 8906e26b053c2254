"""Writes a game's history, and puts it right: rulings, amendments, undo and redo."""
