"""Questions about a result, answered from its trace alone."""
