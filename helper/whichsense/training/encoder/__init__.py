"""Training the encoder: a large teacher learns from tagged text, and a small student learns from it."""
