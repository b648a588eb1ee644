"""The cores that are named after chips, against rvv-bench's measurements of those chips."""
