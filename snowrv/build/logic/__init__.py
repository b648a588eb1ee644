"""Turns a C++ function into combinational logic, and that into Verilog."""
