"""One audience's view as text, in any forum's markup."""
