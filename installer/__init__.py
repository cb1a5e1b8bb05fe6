"""Scripts that set up, translate and package the program. None of it is installed."""
