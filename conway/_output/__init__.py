"""Where frames go: an encoder or still pictures. Nothing here knows about Life."""
