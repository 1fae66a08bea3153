"""The durable queue of words to learn, and the worker that serves it."""
