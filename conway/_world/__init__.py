"""Cells on a surface under a rule, and the engines that store and step them."""
