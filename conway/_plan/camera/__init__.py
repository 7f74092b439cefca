"""Where the camera looks. Start with `choose.py`."""
