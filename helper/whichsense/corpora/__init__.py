"""Readers for the public sense-tagged texts that training and evaluation use."""
