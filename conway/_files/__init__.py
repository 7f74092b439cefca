"""Pattern files: finding them, telling their format, reading and writing each."""
