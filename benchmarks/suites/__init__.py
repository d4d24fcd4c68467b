"""One module for each suite, with a function `run(options)` that prints its tables."""
