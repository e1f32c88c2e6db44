"""How a run is shown, the same on every desk, whether it is live or reopened.

A `Desk` holds a `run_view.RunView(shell)`, and calls `start` with a function that makes the run's events.
The view streams the reasoning, then shows the desk's own `frame.ResultView` and the panels that every result has.
A desk or a panel plugs in with one row in `registry`.
"""
