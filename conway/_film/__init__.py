"""A film: from its options, through its plan, to frames and files."""
