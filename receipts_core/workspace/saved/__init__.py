"""What is done with a saved run: correcting, signing, rating, verifying, exporting and checking it again."""
