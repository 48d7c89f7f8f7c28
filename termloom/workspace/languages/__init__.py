"""Analysing a file, and training, listing and removing languages."""
