"""Collect and deliver mail. Knows no rules."""
