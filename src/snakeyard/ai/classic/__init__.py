"""The autopilot for classic snake."""
