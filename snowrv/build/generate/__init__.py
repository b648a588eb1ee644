"""Everything that is derived from isa-spec/ and from the ciphers' definitions."""
