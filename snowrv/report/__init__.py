"""Turns records into tables and plots."""
