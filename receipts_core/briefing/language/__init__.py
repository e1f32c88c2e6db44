"""Just enough English to compare a claim with a quote. Everything here is pure."""
