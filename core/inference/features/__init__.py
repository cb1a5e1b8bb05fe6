"""Grounding: the candidates that rules reach, and their features. Both learners use them."""
