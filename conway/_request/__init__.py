"""What the user asked to be filmed: the options, and the recipes that hold them."""
