"""Where pages come from: search sources, and polite fetching."""
