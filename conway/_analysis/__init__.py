"""What a pattern does: its cycle, its ships, its guns."""
