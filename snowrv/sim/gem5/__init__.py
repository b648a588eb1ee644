"""Runs kernels on the user's gem5, built with the extras in gem5-model/."""
