"""The manual names everything that a user can set, and its examples run."""

import re
import shlex
from dataclasses import fields

import click
import pytest
from click.testing import CliRunner

from termloom import limits
from termloom.cli import termloom
from termloom.navigator import create_app
from termloom.workspace import Settings, View, Workspace
from tests.needs import ROOT
from tests.samples import OFFSHORE, WIND

PAGES = {
    path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
COMMANDS, API = PAGES[ROOT / "docs/commands.md"], PAGES[ROOT / "docs/api.md"]
EVERYWHERE = {"--workspace", "--top", "--all", "--format"}


def blocks(text, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", text, re.S | re.M)


def commands(group=termloom, path="termloom"):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        yield from (
            commands(command, f"{path} {name}")
            if isinstance(command, click.Group)
            else [(f"{path} {name}", command)]
        )


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "texts").mkdir()
    (tmp_path / "texts/wind.md").write_text(f"# The wind turbine\n\n{WIND}", encoding="utf-8")
    (tmp_path / "texts/sea.txt").write_text(OFFSHORE, encoding="utf-8")
    (tmp_path / "decisions.csv").write_text("term,status\nwind turbine,accepted\n", encoding="utf-8")
    return tmp_path


def test_every_command_has_a_row_that_names_its_options():
    for name, command in commands():
        [row] = re.findall(rf"^\| `{name}[ `].*", COMMANDS, re.M)
        options = {option for each in command.params for option in each.opts if option.startswith("--")}
        assert [option for option in options - EVERYWHERE if not re.search(f"`{option}[ `]", row)] == [], name


def test_every_setting_and_limit_is_documented():
    source = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("termloom/**/*.py"))
    manual = "".join(PAGES.values())
    assert [name for name in re.findall(r'"(TERMLOOM_[A-Z_]+)"', source) if name not in manual] == []
    assert [field.name for field in fields(Settings) if f"| `{field.name}` |" not in COMMANDS] == []
    assert [field.name for field in fields(View) if f"`{field.name}`" not in API] == []
    for limit in vars(limits).values():
        if isinstance(limit, limits.Limit) and limit is not limits.PROCESSES:
            assert f"| `{limit.setting}` | {limit.default:,} |" in COMMANDS


def test_every_json_route_is_documented():
    for rule in create_app(Workspace()).url_map.iter_rules():
        if rule.endpoint.startswith("api."):
            path = rule.rule.replace("<corpus_id>", "ID").replace("<name>", "FORMAT")
            path = re.sub(r"<int:\w+>", "N", path)
            assert f"`{path.removeprefix('/api/corpora/ID') or path}`" in API


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_commands_exist(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", PAGES[page]):
        linked = (page.parent / target).resolve() if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", PAGES[linked], re.M)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]
    known = dict(commands())
    for line in re.findall(r"^termloom (?:.*\\\n)*.*", PAGES[page], re.M):
        words = shlex.split(line.replace("\\\n", " "), comments=True)
        command = known.get(" ".join(words[:3])) or known[" ".join(words[:2])]
        options = {option for each in command.params for option in each.opts}
        assert {word for word in words if word.startswith("--")} <= options, line


def test_the_commands_example_runs(folder):
    for line in blocks(COMMANDS, "sh")[0].splitlines():
        result = CliRunner().invoke(termloom, shlex.split(line)[1:], catch_exceptions=False)
        assert result.exit_code == 0, result.output
    assert "wind turbine" in (folder / "wind.tbx").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(PAGES[page], "python")], ids=lambda page: page.name
)
def test_python_examples_run(page, folder):
    corpus = Workspace().create_corpus("wind")
    corpus.add(["texts"])
    corpus.review.decide([("en", "wind turbine")], "accepted")
    names = {}
    for example in blocks(PAGES[page], "python"):
        exec(example, names)
    assert any(type(value).__module__.startswith("termloom.") for value in names.values())
