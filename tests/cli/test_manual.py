import re

import pytest

from tests.cli.manual import PAGE, contexts, current_page

ROOT = PAGE.parents[1]
PAGES = [ROOT / "README.md", *sorted(PAGE.parent.glob("*.md"))]


def test_the_page_has_todays_help():
    assert PAGE.read_text(encoding="utf-8") == current_page(), "run `python -m tests.cli.manual`"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_use_real_commands_and_flags(page):
    flags = {
        context.command_path: {flag for param in context.command.params for flag in param.opts + param.secondary_opts}
        for context in contexts()
    }
    for example in re.findall(r"(?:^|`)(receipts [a-z][^`#|\n]*)", page.read_text(encoding="utf-8"), re.MULTILINE):
        command = max((path for path in flags if example.startswith(path)), key=len)
        assert command != "receipts", example
        assert set(re.findall(r"--[\w-]+", example)) <= flags[command] | {"--help"}, example


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
