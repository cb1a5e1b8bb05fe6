"""The Review tab: reading, approving, rejecting and writing rules."""
