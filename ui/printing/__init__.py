"""Printed pages: `core.reports.pages` on A4, previewed, then saved as PDF or sent to a printer."""
