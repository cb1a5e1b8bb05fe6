"""What the sheets say, joined: who is who, numbers and their bands, and the facts that result."""
