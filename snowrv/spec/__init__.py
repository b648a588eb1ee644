"""The material, read and validated: instructions, the timing table, cores and papers."""
