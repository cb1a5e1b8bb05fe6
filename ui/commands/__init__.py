"""One module per command. Each has `add_parser(commands)` and imports the engine lazily."""
