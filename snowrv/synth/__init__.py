"""What the units in rtl/ cost, and whether they compute what the simulators do."""
