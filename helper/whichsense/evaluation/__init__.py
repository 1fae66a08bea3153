"""Measuring the product on public data. Nothing on the hover path imports this."""
