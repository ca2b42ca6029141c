"""Registered Thinc architectures: texts in, findings out."""
