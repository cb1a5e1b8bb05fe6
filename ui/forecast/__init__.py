"""The Early warning tab."""
