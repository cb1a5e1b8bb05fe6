"""Rules: their type, their text, and how they read to a person."""
