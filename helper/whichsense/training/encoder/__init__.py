"""Training the encoder: on tagged text, or through a larger teacher."""
