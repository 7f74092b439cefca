"""Ways to store cells and step them. Outside `_world`, they are known only as `Cells`."""
