"""Scores that are the optimum of a PSL program (Bach et al. 2017)."""
