"""Fitting the models in shared_models. Nothing on the hover path imports this."""
