"""What the roll calls show about a claim. Pure functions of the evidence that a run keeps."""
