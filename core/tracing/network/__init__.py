"""AKT in torch. Import these modules inside functions: torch takes seconds to load."""
