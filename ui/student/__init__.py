"""Finding a student from any tab, and the page about them."""
