"""How a cell changes: one file to a family of rules, and the parser that tells them apart."""
