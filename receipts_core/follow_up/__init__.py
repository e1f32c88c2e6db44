"""Questions about a finished run, on any desk, answered from its trace alone."""
