"""Translations, icons, the user guide and the synthetic sample college."""

from pathlib import Path

RESOURCES = Path(__file__).resolve().parent
