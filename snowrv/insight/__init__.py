"""Shows why a kernel takes the time that it does, and what an instruction does."""
