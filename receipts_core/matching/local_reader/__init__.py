"""The reader that runs a small trained model on this machine. It reads for meaning; code guards the subject."""
