"""A hover dictionary that shows first the meaning that fits the sentence."""
