"""The menu: keys in, results out. It calls the same functions as the commands."""
