"""From approved rules to suggestions: learning, layers, reasons and quality."""
