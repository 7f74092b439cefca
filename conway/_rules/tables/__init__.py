"""Golly's `.rule` files: finding one, and reading its table or its tree."""
