"""Puts custom instructions into optimised LLVM IR, wherever it computes what they do."""
