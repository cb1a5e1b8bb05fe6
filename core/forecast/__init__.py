"""Early warning: who is heading for trouble, by a few rules over what was known in time."""
