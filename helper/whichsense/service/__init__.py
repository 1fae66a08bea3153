"""Looking after the helper: starting it at log-in, its logs, its health and its data."""
