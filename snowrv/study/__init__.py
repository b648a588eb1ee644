"""Studies: files that name some work and the ways of doing it, measured side by side."""
