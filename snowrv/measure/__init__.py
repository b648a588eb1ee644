"""From one point to one checked record; known answers, leakage, traces and profiles."""
