"""From what the search finds to the evidence that a run keeps."""
