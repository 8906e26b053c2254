"""The moderator's jobs around a game. They print nothing: the CLI and the menu do."""
