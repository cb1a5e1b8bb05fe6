"""Which rules are worth a counsellor's time, and what she needs to judge each one."""
