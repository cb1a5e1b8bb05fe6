"""Positive-unlabelled logistic regression over rule features (Elkan and Noto 2008)."""
