"""Checking a student's own Life: which cell goes wrong first, and why."""
