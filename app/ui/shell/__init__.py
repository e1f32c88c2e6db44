"""The window around the screens.

To add a screen, subclass `screen.Screen` (or `results.desk.Desk`, to ask a question) and list it in `screens.SCREENS`.
It is given the `window.Shell`, which has the workspace, navigation (`show_screen`, `open_run`, `open_step`, `go_back`),
`toast`, and the signals `record_changed`, `settings_changed` and `runs_changed`.
Whoever changes one of those things emits its signal.
"""
