"""scripts/check holds new scripts, styles and templates to the linters. Each test runs it in a small copy."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytest.importorskip("djlint", reason="scripts/check installs djLint")
pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[1]
STATIC = "frostledger/static/frostledger"
needs_node = pytest.mark.skipif(
    not (shutil.which("node") and (ROOT / "node_modules/@biomejs/biome").exists()),
    reason="scripts/check installs Biome where there is Node",
)
GOOD_TEMPLATE = """\
{% extends "base.html" %}
{% block title %}Notes{% endblock %}
{% block content %}
  <h1>Notes</h1>
  <form method="post" class="panel">
    {% csrf_token %}
    {% for note in notes %}
      <p class="aside">{{ note.text }}</p>
    {% endfor %}
    <button class="btn btn-primary">Save</button>
    <a class="btn btn-quiet" href="{% url 'home' %}">Back</a>
  </form>
{% endblock %}
"""


@pytest.fixture
def copy(tmp_path):
    for name in ("templates", STATIC, ".ci", "scripts"):
        shutil.copytree(ROOT / name, tmp_path / name)
    for name in ("biome.json", "djlint.toml", "package.json", ".gitignore"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / ".git").mkdir()  # marks the top of the project for the linters
    if (ROOT / "node_modules").exists():
        (tmp_path / "node_modules").symlink_to(ROOT / "node_modules")
    with (tmp_path / "scripts/environment.py").open("a") as file:  # so that a test installs nothing
        file.write("PYTHON = Path(sys.executable)\ndef prepare(*extras): ...\n")
    return tmp_path


def check(copy, *names, **environment):
    command = [sys.executable, copy / "scripts/check", *names]
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    return subprocess.run(command, env=os.environ | environment, **output)


def add(copy, name, text):
    (copy / name).parent.mkdir(parents=True, exist_ok=True)
    (copy / name).write_text(text)


@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [
        ("templates/new.html", GOOD_TEMPLATE, None),
        ("templates/new.html", '<img src="{{ photo }}">\n', "H013"),
        ("templates/new.html", "<div>\n", "H025"),
        ("templates/new.html", GOOD_TEMPLATE.replace("  <h1>", "<h1>"), "would be updated"),
        ("spells/templates/base.html", "<div>\n", "H025"),
    ],
    ids=["good", "no alt", "unclosed", "indent", "namesake"],
)
def test_a_new_template(copy, name, text, complaint):
    add(copy, name, text)
    result = check(copy, "djlint")
    assert result.returncode == bool(complaint), result.stdout
    assert (complaint or "passed") in result.stdout


@needs_node
@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [
        (
            "new.js",
            'export function show(id) {\n  htmx.trigger(document.getElementById(id), "x");\n}\n',
            None,
        ),
        ("new.js", "export const show = () => documnet.title;\n", "noUndeclaredVariables"),
        ("companion/new.js", "const unused = 1;\n", "noUnusedVariables"),
        ("new.js", "export const  one = 1\n", "format"),
        ("new.css", ".note {\n  color: var(--text);\n}\n", None),
        ("new.css", ".note {\n  colr: red;\n}\n", "noUnknownProperty"),
        ("new.css", ".note{color:red}\n", "format"),
    ],
)
def test_a_new_script_or_style(copy, name, text, complaint):
    add(copy, f"{STATIC}/{name}", text)
    result = check(copy, "biome")
    assert result.returncode == bool(complaint), result.stdout
    assert (complaint or "passed") in result.stdout


@needs_node
def test_a_failing_script_test_fails_and_later_checks_still_run(copy):
    add(copy, "tests/scripts/new.test.js", 'import assert from "node:assert";\nassert.equal(1, 2);\n')
    result = check(copy, "node-tests", "left-out")
    assert result.returncode == 1
    assert "files are left out" in result.stdout
    assert result.stdout.endswith("Failed: node-tests\n")


def test_only_files_that_exist_may_be_left_out(copy):
    add(copy, "biome.json", '{"files": {"includes": ["**/*.js", "!gone.js", "!frostledger/**"]}}')
    add(copy, "djlint.toml", 'exclude = ["^templates/gone.html", "^templates"]')
    result = check(copy, "left-out")
    assert result.returncode == 1
    for name in ("gone.js", "frostledger/**", "templates/gone.html", "templates"):
        assert f"leaves out {name}, which is not a file" in result.stdout


@pytest.mark.parametrize(("ci", "status"), [("", 0), ("true", 1)])
def test_missing_node_is_said_and_fails_only_in_ci(copy, ci, status):
    result = check(copy, "biome", "node-tests", PATH=str(copy), CI=ci)
    assert result.returncode == status
    assert "Not run: biome, node-tests. Install Node 18 or later" in result.stdout
