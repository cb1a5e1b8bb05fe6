"""The Records tab, and the preview of an import."""
