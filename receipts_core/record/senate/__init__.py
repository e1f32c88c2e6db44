"""The Senate as plain values and rules: senators, texts, roll calls, and what a vote means."""
