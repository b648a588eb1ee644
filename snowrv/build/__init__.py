"""Generated sources, programs and simulators, in one cache that is keyed by content."""
