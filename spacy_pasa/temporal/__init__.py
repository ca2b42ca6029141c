"""Mention pairing, time values and timelines."""
