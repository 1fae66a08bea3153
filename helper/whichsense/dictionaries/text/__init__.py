"""Finding the senses in an entry that is one block of text or HTML."""
