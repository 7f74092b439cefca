"""What a film shows: a board that we run, or the steps that a user has computed."""
