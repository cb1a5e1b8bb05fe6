"""Probabilistic Soft Logic: grounding rules on facts, and finding the likeliest truth values.

Bach, Broecheler, Huang and Getoor, "Hinge-Loss Markov Random Fields and Probabilistic Soft Logic",
JMLR 2017. Start from `core.psl.problem`.
"""
