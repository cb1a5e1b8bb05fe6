"""The StudentLens engine. It never imports Qt."""

__version__ = "1.0.0"
