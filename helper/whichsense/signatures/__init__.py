"""Topic signatures: the words found around each sense of a word, and how they are learned."""
