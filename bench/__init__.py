"""The benchmark: see docs/developers/performance.md."""
