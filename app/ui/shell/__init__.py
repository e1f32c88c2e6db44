"""The window around the screens.

To add a screen, subclass `screen.Screen` (or `desk.Desk`, if it asks a question) and add a row to `screens.SCREENS`.
It is given the `window.Shell`, which has the workspace, navigation (`show_screen`, `open_run`, `open_step`, `desk_of`,
`go_back`), `toast`, and the signals `record_changed`, `settings_changed` and `runs_changed`.
Whoever changes one of those things emits its signal.
"""
