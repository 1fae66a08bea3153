"""The weighted Naive Bayes ranker and the evidence that it weighs."""
