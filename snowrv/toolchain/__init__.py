"""Finds the compilers and Spike, and builds the simulator and the kernels into a cache."""
