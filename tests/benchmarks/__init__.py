"""Speed, memory and accuracy figures. Each module has `run(options)` and prints its tables."""
