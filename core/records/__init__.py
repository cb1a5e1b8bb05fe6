"""Turns grids and the roles of their columns into facts, and joins the files."""

from core.records.load import load_facts
from core.records.merge import merge_facts

__all__ = ["load_facts", "merge_facts"]
