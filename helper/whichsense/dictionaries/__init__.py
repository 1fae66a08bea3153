"""Dictionaries: their readers, the compiled store and the catalogue."""
