"""Copies of a user's own file in which a few cells differ."""
