"""The Students tab: one table of all students, its summary, and what is printed from it."""
