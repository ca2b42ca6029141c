"""From what a network found to the frames that users read."""
