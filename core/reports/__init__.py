"""Workbooks for people to read in Excel or WPS."""
