"""A result folder, as DataFrames and figures."""

import base64
import functools
import html
import itertools
import json
import os
import re
import tempfile
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _java, _operators
from ._reservoir import Reservoir

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

TEXT_COLUMNS = ["study", "condition", "design", "metric", "reference", "series", "name"]
TABLE_ROWS = 60


class Result:
    """What a run found. A notebook shows its summary and its figures. `load` and the other calls make one.

    Attributes:
        settings: All settings of the run, with the defaults filled in.
    """

    def __init__(
        self,
        folder: Path,
        brief: tempfile.TemporaryDirectory[str] | None = None,
        report: Any = None,
        from_qutip: bool = False,
    ) -> None:
        self._folder, self._brief, self._report, self._from_qutip = folder, brief, report, from_qutip
        run = json.loads((folder / "run.json").read_text(encoding="utf-8"))
        self._command: str = run["command"]
        self.settings: dict[str, Any] = run["settings"]
        self._designs: tuple[str, Mapping[str, Any]] | None = None

    def _name_designs(self, setting: str, values: Mapping[str, Any]) -> None:
        """The designs are the values of a swept setting, which then has its column too."""
        self._designs = setting, values

    def _file(self, name: str) -> Path:
        if self._report is not None and name.startswith(("figures", "report")):
            (self._folder / "figures").mkdir(exist_ok=True)
            for each, text in _java.wait(_java.java("bridge.Workflows").draw(self._report)).items():
                (self._folder / each).write_text(text, encoding="utf-8")
            self._report = None
        return self._folder / name

    def table(self, name: str) -> "pd.DataFrame":
        """Any table of the folder, such as ``"gains"`` or ``"figures/stm"``, with a column for each swept setting."""
        import pandas as pd

        if not self._file(f"{name}.csv").is_file():
            raise _java.InputError(f"name: this result of {self._command} has no table {name!r}")
        types: Any = dict.fromkeys(TEXT_COLUMNS, "str") | {"seed": "Int64"}
        table = pd.read_csv(
            self._file(f"{name}.csv"), dtype=types, keep_default_na=False, na_values=[""], float_precision="round_trip"
        )
        for column in table.columns.intersection(TEXT_COLUMNS):
            # An apostrophe keeps a spreadsheet from running a name.
            table[column] = table[column].str.replace(r"^'(?=\s*[-=+@])", "", regex=True)
        if self._designs and "design" in table:
            table.insert(0, self._designs[0], table["design"].map(self._designs[1]), True)
        return self._with_settings(table) if "condition" in table and self._command != "reproduce" else table

    def _with_settings(self, table: "pd.DataFrame") -> "pd.DataFrame":
        axes = self.settings.get("sweep") or {}
        conditions = table["condition"]
        if self._command == "design" and conditions.notna().any():
            # Its tests against shots and under errors each vary one whole number.
            setting = conditions.iloc[0].split("=")[0]
            table.insert(0, setting, conditions.str.removeprefix(f"{setting}=").astype("int64"))
        table = table.drop(columns=["study", "condition", *axes], errors="ignore")
        names = _java.java("bridge.Workflows").conditions(_java.to_java(axes)) if axes else [""]
        values = dict(zip(names, itertools.product(*axes.values()), strict=True))
        for k, setting in enumerate(axes):
            table.insert(k, setting, [values[condition][k] for condition in conditions])
        return table

    @functools.cached_property
    def scores(self) -> "pd.DataFrame":
        """A row for each number: a column for each swept setting, then design, qubits, seed, metric and value."""
        return self.table("scores")

    @functools.cached_property
    def summary(self) -> "pd.DataFrame":
        """Means with their 95% intervals, and the paired effects over the first design with their p-values."""
        return self.table("summary")

    @functools.cached_property
    def forecast(self) -> "pd.DataFrame":
        """Of a forecast: step, low, high and value, by date if the series had dates."""
        import pandas as pd

        table = self.table("forecast")
        dates = table.pop("date")
        return table if dates.isna().all() else table.set_index(pd.Index(dates.map(pd.Timestamp), name="date"))

    def reservoir(self, seed: int | None = None) -> Reservoir:
        """Of a design: the reservoir that was found for this seed, or for the first."""
        if self._command != "design":
            raise _java.InputError(f"only a result of design has a reservoir, and this is one of {self._command}")
        tables = self._with_arrays(tomllib.loads(self._file("design.toml").read_text(encoding="utf-8")))
        seed = self.settings["protocol"]["seeds"][0] if seed is None else seed
        found = tables["designs"].get(f"designed-{seed}") or tables["designs"].get("designed")
        if found is None:
            raise _java.InputError(
                f"seed: no design was made for {seed}; those are {self.settings['protocol']['seeds']}"
            )
        settings = tables["reservoir"] | tables.get("measurement", {}) | {"parameters": tables.get("parameters")}
        reservoir = Reservoir(design=found, seed=seed, **settings)
        reservoir._from_qutip = self._from_qutip
        return reservoir

    def _with_arrays(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self._with_arrays(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self._with_arrays(item) for item in value]
        return np.load(self._file(value)) if isinstance(value, str) and value.startswith("matrix-") else value

    @property
    def c_ops(self) -> list[_operators.Operator]:
        """Of a design: the jumps for the first seed, as ``Qobj`` if ``H`` was one, and else as 2^N × 2^N arrays."""
        return self.reservoir().c_ops

    @property
    def figures(self) -> list[str]:
        """The names of its figures."""
        if self._file("figures.csv").is_file():
            return list(self.table("figures")["name"])
        return sorted(file.stem for file in self._file("figures").glob("*.svg"))

    def plot(self, name: str | None = None, ax: "Axes | None" = None, *, panel: str | None = None) -> "Axes":
        """Draws one of the `figures`, by default the first, on Matplotlib's axes `ax` or the current ones.

        A heat map has a `panel` for each design, of which the first is the default.
        """
        from . import _drawing

        forms = self.table("figures").set_index("name")["form"]
        if (name is not None and name not in forms) or forms.empty:
            raise _java.InputError(f"name: there is no figure {name!r}; choose from {self.figures}")
        name = name or str(forms.index[0])
        return _drawing.draw(self.table(f"figures/{name}"), forms[name].split(), ax, panel)

    def _headline(self) -> "pd.DataFrame":
        table = self.summary if self._file("summary.csv").exists() else self.forecast
        return table.dropna(axis="columns", how="all")

    def __repr__(self) -> str:
        return f"<Result of {self._command}>\n{self._headline()!r}"

    def _repr_html_(self) -> str:
        opening = re.split("<h2|<table|<figure", self._file("report.html").read_text(encoding="utf-8"))[0]
        parts = [f"<p>{html.escape(html.unescape(note))}</p>" for note in re.findall("<p>(.*?)</p>", opening, re.S)]
        parts.append(self._headline().to_html(max_rows=TABLE_ROWS, na_rep="", float_format="{:.4g}".format))
        for name in self.figures:
            svg = base64.b64encode(self._file(f"figures/{name}.svg").read_bytes()).decode()
            parts.append(f'<img alt="{html.escape(name)}" src="data:image/svg+xml;base64,{svg}">')
        return "\n".join(parts)


def load(folder: str | os.PathLike[str]) -> Result:
    """Opens the result folder of any finished run, whether Python or the command wrote it.

    Example:
        >>> _ = qrc.compare(designs=["local"], qubits=2, reservoirs=2, out="results")
        >>> list(qrc.load("results").scores.columns)
        ['design', 'qubits', 'seed', 'metric', 'value']
    """
    if not isinstance(folder, str | os.PathLike):
        raise _java.InputTypeError(f"folder: it must be a path, but is a {type(folder).__name__}")
    if not all(Path(folder, name).is_file() for name in ("run.json", "scores.csv")):
        raise _java.InputError(f"folder: {folder} holds no finished run; name the folder with run.json and scores.csv")
    return Result(Path(folder).absolute())
