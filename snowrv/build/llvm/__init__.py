"""Gets, builds and finds the LLVM that has our patches."""
