"""The reasons for a score."""
