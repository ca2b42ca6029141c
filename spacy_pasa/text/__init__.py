"""The one reading of a text that every component works on."""
