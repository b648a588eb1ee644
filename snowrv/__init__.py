"""A RISC-V instruction-set laboratory for the SNOW ciphers. snowrv.api is for notebooks."""
