"""By hand: the moderator copies and pastes."""
