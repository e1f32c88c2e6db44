"""From a sentence to the fields of a claim. Nothing here looks at a vote."""
