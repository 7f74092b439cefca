"""HashLife, the engine for long jumps and for very large patterns."""
