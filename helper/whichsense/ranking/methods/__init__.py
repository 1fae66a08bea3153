"""The machinery behind the classic kinds of evidence, shared by lookups, training and evaluation."""
