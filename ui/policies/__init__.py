"""The college’s policies: writing them, and seeing who breaks them."""
