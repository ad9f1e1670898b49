"""`tower setup`: a guided first run, which finds the wiring and writes the config file."""
