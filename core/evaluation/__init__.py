"""How far results and records can be trusted: held-out quality, and suspect records."""
