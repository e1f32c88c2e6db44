"""English as every desk reads it."""
