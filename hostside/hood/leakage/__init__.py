"""Fixed-versus-random leakage tests on the linked ARM code (docs/instruments.md)."""
