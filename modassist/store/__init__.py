"""The game file: read, check, lock, write."""
