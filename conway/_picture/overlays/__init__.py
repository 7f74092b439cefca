"""What is drawn on a frame besides its cells."""
