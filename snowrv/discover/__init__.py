"""From a program to the instructions that speed it up most, as a measured workspace."""
