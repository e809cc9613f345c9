"""The parts of the `run` command."""
