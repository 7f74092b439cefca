"""From a recipe to a plan: the time, the camera, the colours and the layout of each shot."""
