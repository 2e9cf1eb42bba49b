"""Finds what a Python script needs, without running it."""
