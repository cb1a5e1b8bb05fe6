"""The project file, its undo history, and the parts that each tab keeps in it."""
