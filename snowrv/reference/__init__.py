"""The ciphers on the host, against which every simulated run is checked.

This package shares no code with the kernels, their tables or the semantics header.
"""
