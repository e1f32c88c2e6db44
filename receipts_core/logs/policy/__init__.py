"""The offline policy: rules that answer a question from a log, with no model. `answer.py` is where they start."""
