"""The self-test: the sample, run through the real window."""
