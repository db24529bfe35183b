import doctest
import re
from pathlib import Path

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient

import qrc4j as qrc
import qrc4j.sklearn

ROOT = Path(__file__).parents[2]
PAGES = [page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))] if "```python" in page.read_text()]


@pytest.mark.parametrize("module", [qrc, qrc._arguments, qrc._reservoir, qrc._result, qrc._studies, qrc.sklearn])
def test_docstrings(module):
    tests = doctest.DocTestFinder().find(module, extraglobs={"qrc": qrc, "np": np})
    runner = doctest.DocTestRunner()
    for test in tests:
        runner.run(test)
    assert runner.tries > 0
    assert runner.failures == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_manuals_code(page):
    names = {}
    for block in re.findall(r"```python\n(.*?)```", page.read_text(), re.S):
        exec(block, names)
    assert "qrc" in names


@pytest.mark.parametrize("file", sorted(ROOT.glob("examples/notebooks/*.ipynb")), ids=lambda file: file.stem)
def test_notebooks(file):
    notebook = NotebookClient(nbformat.read(file, as_version=4), timeout=300).execute()
    shown = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("text/html" in data for data in shown)
    assert any("image/png" in data for data in shown)
