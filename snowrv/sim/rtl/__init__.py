"""OpenHW's CV32E40X under Verilator, with the scalar instructions on its CV-X-IF port."""
