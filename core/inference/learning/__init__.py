"""Weight learning, as both methods do it: the optimiser, pruning, and the trial between them."""
