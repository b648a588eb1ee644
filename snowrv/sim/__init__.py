"""Runs a list of calls in a program, on Spike with the cycle model."""
