import click
import pytest

from firth.cli.main import program


def pages(command=program, parent=None):
    """Each command's help, as a terminal of 80 columns shows it."""
    context = click.Context(command, parent, command.name if parent else "firth", terminal_width=78)
    yield context.command_path, command.get_help(context)
    for each in getattr(command, "commands", {}).values():
        yield from pages(each, context)


PAGES = dict(pages())


@pytest.mark.parametrize("name", PAGES)
def test_help_fits_80_columns_and_cuts_no_summary_short(name):
    assert [line for line in PAGES[name].splitlines() if len(line) > 80] == []
    assert "..." not in PAGES[name].partition("Commands:")[2]


def test_each_command_has_one_whole_line():
    listed = [line.split(maxsplit=1) for line in PAGES["firth"].splitlines()]
    for name, command in program.commands.items():
        assert [name, command.help.splitlines()[0]] in listed


def test_a_command_with_many_flags_lists_each_once_in_short_sections():
    for name, command in program.commands.items():
        if len(command.params) > 20:
            sections = PAGES[f"firth {name}"].partition("Main options:")[2].split("\n\n")
            sizes = [section.count("\n  -") for section in sections]
            flags = [each for each in command.params if isinstance(each, click.Option)]
            assert sum(sizes) == len(flags) + 1, name
            assert max(sizes) <= 25, name
            assert set(command.first) <= {each.name for each in flags}, name


def test_the_stages_of_training_come_in_order():
    page = PAGES["firth train"]
    marks = (
        "Main options",
        "--dim INTEGER",
        "Reading files",
        "Counting pairs",
        "Reweighting",
        "SVD:",
    )
    assert sorted(marks, key=page.index) == list(marks)
