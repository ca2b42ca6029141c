"""Scorers. They compare records with gold data and never run a network."""
