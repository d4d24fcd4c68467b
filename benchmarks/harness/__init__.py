"""What the suites share: building programs, running them, and printing tables."""


class BenchmarkError(Exception):
    """A failure that one message explains."""
