"""The Mining tab."""
