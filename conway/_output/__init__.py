"""Where frames go: an encoder, still pictures, a window. Nothing here knows about Life."""
