"""Readers that turn corpora into training Docs."""
