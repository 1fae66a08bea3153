"""The helper: an HTTP service on this computer, for paired clients only."""
