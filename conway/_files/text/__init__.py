"""What the text formats share: decoding, comments and titles, drawn rows and tables."""
