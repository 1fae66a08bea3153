"""Senses of several dictionaries merged into cards, and their cache."""
