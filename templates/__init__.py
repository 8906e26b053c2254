"""Every sentence that players read: one folder for each game, and one for what they share."""
