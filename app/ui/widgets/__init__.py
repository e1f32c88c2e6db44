"""The parts that every screen is built from. Use these, not bare Qt labels and buttons, and name no colours.

text         Text(words, role, tone), MarkedQuote(passage, quote), LinkedText(words, links), set_tooltip(...)
buttons      Button(words, on_click, kind, icon), Link(words, url), ChoiceCard(title, detail, on_click)
layout       column(...), row(..., STRETCH, ...), boxed(layout), Flow, SideBySide, clear(layout), field(...), notes(...)
surfaces     Card, Notice(words, tone), Chip(words, tone), Badge(words, tone), Icon(name), divider()
section      Section(title, build): folded, and built when it is first opened
states       Placeholder(icon, title, advice, *buttons), JobProgress(job), Problem
page         Page: a scrolling, centred column; Pane: a part that scrolls; scroll_into_view(widget); ScrollAnchor
inputs       StatementBox, RadioGroup, date_field(), dropdown(), tabs(name, titles), single_line_list(name), text_box()
file_inputs  FileSlot, TextOrFile, FileList: the files that a form was given
grid         Grid(name, columns, go): a sortable table; Table and Rows, for one with a model of its own
times        short_date(day), when(at)
short_names  short_title(title), motion_name(vote), outcome(vote)
tally        Tally: how each party voted
files        DropZone(prompt, name_filter), choose_files(...), choose_folder(...), choose_destination(...)
jobs         Job(parent).start(work, on_done): `work(progress)` on a thread; GradualBuild(owner, steps)
runner       Runner(parent).start(make_events): a desk's pipeline on a thread
reasoning    ReasoningPanel: any desk's events, live or replayed

A desk's screen seldom needs the last two: `app.ui.results.desk.Desk` joins them to its form and its result.
"""
