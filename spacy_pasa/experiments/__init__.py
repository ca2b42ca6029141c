"""Experiments that reproduce the published figures."""
