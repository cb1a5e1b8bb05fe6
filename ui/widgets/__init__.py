"""Widgets and looks that the tabs share."""
