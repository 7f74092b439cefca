"""The ways in which cells get their colours. Each way is one class."""
