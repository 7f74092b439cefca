"""Making the starting board from patterns and their positions, as a user types them."""
