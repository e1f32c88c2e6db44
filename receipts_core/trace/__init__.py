"""One stream of typed events feeds the screen, the terminal, the store and the stepper."""
