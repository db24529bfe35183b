"""The calls that give a Result."""

import itertools
import os
import tempfile
from collections.abc import Callable, Mapping, Sequence
from inspect import signature
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from . import _arguments, _java, _operators
from ._arguments import Files, Table, Task
from ._reservoir import Reservoir
from ._result import Result

if TYPE_CHECKING:
    import pandas as pd

#: An experiment file, a reservoir, or None for the paper's.
Subject: TypeAlias = Reservoir | str | os.PathLike[str] | None
#: Names, or by name: a list of jumps, the keys of a ``[designs.NAME]``, or a whole reservoir.
Designs: TypeAlias = Sequence[str] | Mapping[str, Any] | None
Tasks: TypeAlias = Sequence[str | Task] | str | Task | None
Folder: TypeAlias = str | os.PathLike[str] | None
#: What all designs of a comparison have in common.
SHARED = ("qubits", "input_range", "kind", "shots", "g", "noise_seed")
#: The arguments that say how to run, and change no result.
RUNNING = ("out", "force", "threads", "progress")


def _own_tables(reservoir: Reservoir) -> Table:
    """The design that holds a whole reservoir."""
    name, table = reservoir._design or ("local", {})
    settings = {key: value for key, value in reservoir._settings.items() if key not in SHARED}
    parameters = {"parameters": settings.pop("parameters")} if "parameters" in settings else {}
    return (table or {"family": name}) | {"reservoir": settings} | parameters


def _shared(reservoirs: Sequence[Reservoir]) -> Table:
    tables = [{key: each._settings.get(key) for key in SHARED} | {"qubits": each.qubits} for each in reservoirs]
    for key in SHARED:
        if any(table[key] != tables[0][key] for table in tables):
            raise _java.InputError(f"{key}: reservoirs that are compared as designs must all have the same")
    return {key: value for key, value in tables[0].items() if value is not None}


def _design(value: Any, qubits: int | None) -> Table:
    if isinstance(value, Reservoir):
        return _own_tables(value)
    return _arguments.convert(value if isinstance(value, Mapping) else {"c_ops": value}, qubits or 0)


def _tables(subject: Subject, designs: Designs, tasks: Tasks, settings: Table) -> tuple[Path | None, Table]:
    file, tables, chosen = None, dict[str, Any](), dict[str, Table | None]()
    if isinstance(subject, Reservoir):
        tables = dict(subject._settings)
        if subject._seed is not None and not settings.keys() & {"seed", "seeds", "reservoirs"}:
            tables["seeds"] = [subject._seed]
        if subject._design and (subject._design[0] != "none" or designs is None):
            chosen[subject._design[0]] = subject._design[1] or None
    elif isinstance(subject, str | os.PathLike):
        file = Path(subject)
    elif subject is not None:
        raise _java.InputTypeError(f"subject: it must be a Reservoir or a file, but is a {type(subject).__name__}")
    tables |= _arguments.convert({key: settings[key] for key in settings if key not in RUNNING}, tables.get("qubits"))
    if isinstance(designs, Mapping):
        if whole := [value for value in designs.values() if isinstance(value, Reservoir)]:
            if subject is not None or len(whole) < len(designs):
                raise _java.InputError("designs: if one is a Reservoir, all must be, with no further reservoir or file")
            tables = _shared(whole) | tables
        chosen |= {str(name): _design(value, tables.get("qubits")) for name, value in designs.items()}
    elif designs is not None:
        chosen |= dict.fromkeys(
            map(str, _arguments.plain([designs] if isinstance(designs, str) else designs, "designs"))
        )
    if chosen:
        tables |= {"designs": {name: table for name, table in chosen.items() if table}, "chosen designs": list(chosen)}
    if tasks is not None:
        each = [tasks] if isinstance(tasks, str | Task) else tasks
        if isinstance(each, Mapping):
            tables["tasks"] = _arguments.plain(each, "tasks")
        else:
            tables["tasks"] = {task.name: task.table for task in each if isinstance(task, Task)}
        tables["chosen tasks"] = [t.name if isinstance(t, Task) else _arguments.plain(t, "tasks") for t in each]
    return file, tables


def _result(start: Callable[..., Any], subject: Subject, settings: Table) -> Result:
    out, threads = settings.get("out"), _arguments.count(settings.get("threads"), "threads")
    brief = tempfile.TemporaryDirectory(prefix="qrc-") if out is None else None
    folder = Path(brief.name if brief else _arguments.plain(out, "out")).absolute()
    call = start(_java.to_java(folder), brief is not None, bool(settings.get("force")), threads)
    report = _java.wait(call, "", settings.get("progress"))
    return Result(folder, brief, report if brief else None, isinstance(subject, Reservoir) and subject._from_qutip)


def _study(purpose: str, subject: Subject, designs: Designs, tasks: Tasks, settings: Table) -> Result:
    file, tables = _tables(subject, designs, tasks, settings)
    with Files() as files:
        return _result(_starter(purpose, files.reader(purpose, tables, file)), subject, settings)


def _starter(purpose: str, reader: Any) -> Callable[..., Any]:
    kind = _java.java("io.codec.Purpose").valueOf(purpose.upper())
    return lambda *running: _java.java("bridge.Workflows").run(kind, reader, *running)


def compare(subject: Subject = None, *, designs: Designs = None, tasks: Tasks = None, **settings: Any) -> Result:
    """Scores designs on paired reservoirs, as ``qrc compare`` does. The first design is the reference.

    Args:
        subject: A `Reservoir`, whose jumps are the design ``own``, or an experiment file. By default, the paper's.
        designs: Names such as ``["local", "collective"]``. Or, by name, each design as a list of jumps, as the keys of
            a ``[designs.NAME]``, or as a whole `Reservoir`.
        tasks: Names such as ``"stm"`` and your own `Task`s, or the settings of built-in tasks by name.
        **settings: Any key of an experiment file, such as ``qubits``, ``reservoirs``, ``washout`` and ``shots``, or a
            whole table, as in ``sweep={"dt": [0.25, 0.5]}``. Beside those, ``out`` names a folder to write and to
            resume from, and ``force``, ``threads`` and ``progress`` say how to run.

    Example:
        >>> result = qrc.compare(designs=["local", "collective"], tasks=["stm"], qubits=3, reservoirs=4)
        >>> list(result.summary.design)
        ['local', 'collective']
    """
    return _study("compare", subject, designs, tasks, settings)


def inspect(subject: Subject = None, *, designs: Designs = None, **settings: Any) -> Result:
    """Finds the gap, the slowest modes, the steady state, the forgetting and the response, as ``qrc inspect`` does.

    The arguments are those of `compare`.

    Example:
        >>> res = qrc.Reservoir("Z0", drives=["Z0"], c_ops=["Sm0"], qubits=1)
        >>> qrc.inspect(res).scores.query("metric == 'gap'").value.round(9).item()
        0.5
    """
    return _study("inspect", subject, designs, None, settings)


def design(subject: Subject = None, *, designs: Designs = None, tasks: Tasks = None, **settings: Any) -> Result:
    """Searches for the coupling that serves the tasks best, as ``qrc design`` does.

    The arguments are those of `compare`, and the keys of ``[search]``, such as ``bounds``, ``terms`` and ``errors``. It
    is held against the `designs`, at the budget of the first. Without ``shots`` or ``kind``, it serves exact features
    and 10,000 shots alike.

    Returns:
        A `Result`, whose ``c_ops`` are the jumps that were found, and whose ``reservoir()`` has them.

    Example:
        >>> found = qrc.design(qubits=2, shots=10_000, reservoirs=1, starts=1, steps=2)
        >>> found.c_ops[0].shape
        (4, 4)
    """
    return _study("design", subject, designs, tasks, settings)


def _is_axis(value: Any) -> bool:
    return isinstance(value, Sequence | np.ndarray) and not isinstance(value, str)


def _check_axes(axes: Table) -> None:
    with _java.translating():
        _java.java("bridge.Workflows").conditions(_java.to_java(_arguments.plain(axes, "")))


def _takes(model: Callable[..., Reservoir], name: str, value: Any) -> bool:
    """A function with ``**values`` takes every list."""
    parameters = list(signature(model).parameters.values())[1:]
    return any(p.name == name or (p.kind == p.VAR_KEYWORD and name != "seeds" and _is_axis(value)) for p in parameters)


def sweep(model: Callable[..., Reservoir], *, tasks: Tasks = None, by: str | None = "auto", **settings: Any) -> Result:
    """Scores ``model(rng, **values)`` for every combination of values, on paired draws.

    Each reservoir's `rng` is ``numpy.random.default_rng([seed, 1])``, and starts afresh for each combination. So make
    the draws that combinations are to share first.

    Args:
        model: Takes a NumPy generator and its other arguments by name, and returns a `Reservoir`.
        tasks: As for `compare`.
        by: The argument whose values are the designs, and are tested against its first value. By default, it is the
            first that has names as its values. With None, or without such an argument, there is one design.
        **settings: A list of values for each argument of `model` to sweep, or one value to fix it. All others are as
            for `compare`, and ``out`` lets a sweep resume.

    Example:
        >>> def model(rng, loss, gamma):
        ...     jumps = ["Sm0", "Sm1"] if loss == "local" else ["Sm0 + Sm1"]
        ...     H = f"{rng.uniform(-1, 1)}*X0*X1 + Z0 + 0.5*Z1"
        ...     return qrc.Reservoir(H, ["X0"], [f"sqrt({gamma})*({L})" for L in jumps], qubits=2)
        >>> result = qrc.sweep(model, loss=["local", "shared"], gamma=[0.5, 1], tasks=["stm"], reservoirs=3)
        >>> len(result.summary)
        4
    """
    if not callable(model):
        raise _java.InputTypeError(f"model: it must be a function, but is a {type(model).__name__}")
    own = {name: settings.pop(name) for name in list(settings) if _takes(model, name, settings[name])}
    axes = {name: list(values) for name, values in own.items() if _is_axis(values)}
    if by == "auto":
        by = next((name for name, values in axes.items() if all(isinstance(value, str) for value in values)), None)
    if by is not None and by not in axes:
        raise _java.InputError(f"by: it must be one of the swept arguments {list(axes)}, but is {by!r}")
    _check_axes(axes)
    variants = {str(value): {by: value} for value in axes.pop(by)} if by else {"model": {}}
    labels = _arguments.plain(axes, "")
    _, tables = _tables(None, None, tasks, settings)
    with Files() as files:
        with _java.translating():
            drawing = {key: tables.pop(key) for key in ("reservoirs", "seed", "seeds") if key in tables}
            drawn = files.reader("compare", drawing | {"chosen designs": ["local"]}).get().experiment()
            seeds = [int(seed) for seed in drawn.seeds()]
        try:
            signature(model).bind(None, **own)
        except TypeError as error:
            raise _java.InputTypeError(f"model: {error}; the arguments left over are {list(settings)}") from None
        cases = [
            _case(model, own | dict(zip(axes, values, strict=True)), variants, seeds)
            for values in itertools.product(*axes.values())
        ]
        if twice := [key for case in cases for key in case if key in tables and tables[key] != case[key]]:
            raise _java.InputError(f"{twice[0]}: the model sets it too; give it in one place")
        # Every condition starts from these tables, so they hold only what each case replaces.
        tables |= {key: cases[0][key] for key in ("qubits", "designs")} | {"seeds": seeds}
        result = _result(_starter("compare", files.reader("compare", tables, None, labels, cases)), None, settings)
    if by:
        result._name_designs(by, {label: values[by] for label, values in variants.items()})
    return result


def _case(model: Callable[..., Reservoir], values: Table, variants: dict[str, Table], seeds: list[int]) -> Table:
    """One condition, in which each design holds the whole reservoir of one seed."""
    built = {}
    for (label, variant), seed in itertools.product(variants.items(), seeds):
        reservoir = built[label, seed] = model(np.random.default_rng([seed, 1]), **values | variant)
        if not isinstance(reservoir, Reservoir):
            raise _java.InputTypeError(f"model: it must return a Reservoir, but gave a {type(reservoir).__name__}")
    designs = {f"{label}-{seed}": _own_tables(each) | {"seed": seed} for (label, seed), each in built.items()}
    return _shared(list(built.values())) | {"designs": designs}


def forecast(
    series: "pd.Series[Any] | pd.DataFrame | np.typing.ArrayLike",
    subject: Subject = None,
    *,
    horizon: int | None = None,
    method: str | None = None,
    season: int | Sequence[int] | str | None = None,
    designs: Designs = None,
    **settings: Any,
) -> Result:
    """Forecasts a series, and tests the reservoir against classical models, as ``qrc forecast`` does.

    Args:
        series: A pandas series or an array, in which NaN is a gap. An index of dates or periods gives the seasons and
            the dates of the forecast. Of a DataFrame, the last column is forecast, and the others are further inputs.
        subject: A `Reservoir` or an experiment file. What it sets is not tuned.
        horizon: How many rows ahead. By default, 10.
        method: ``"direct"``, the default, or ``"closed-loop"``.
        season: The rows of one or two seasons, or ``"none"``. By default, they are found.
        designs: As for `compare`, and so are the other `settings`.

    Returns:
        A `Result`, whose ``forecast`` has a row for each step ahead, with its 90% band.

    Example:
        >>> qrc.forecast(np.sin(np.arange(60)), horizon=3, qubits=2).forecast.shape
        (3, 4)
    """
    import pandas as pd

    try:
        values = series.to_numpy(float, na_value=np.nan) if isinstance(series, pd.Series | pd.DataFrame) else series
    except (TypeError, ValueError):
        raise _java.InputTypeError("series: its values must be real numbers") from None
    values = _operators.reals(values, "series")
    if values.ndim != (2 if isinstance(series, pd.DataFrame) else 1):
        raise _java.InputError(
            f"series: it must have one dimension, or be a DataFrame, but its shape is {values.shape}"
        )
    names = series.columns if isinstance(series, pd.DataFrame) else [getattr(series, "name", None) or "value"]
    table = pd.DataFrame(values, columns=[str(name) for name in names])
    columns = list(table.columns)
    index = getattr(series, "index", None)
    if isinstance(index, pd.DatetimeIndex | pd.PeriodIndex):
        table.insert(0, "date", index.to_timestamp() if isinstance(index, pd.PeriodIndex) else index, True)
    given = _arguments.plain({"horizon": horizon, "method": method, "season": season}, "")
    options = {key: ",".join(map(str, item)) if isinstance(item, list) else str(item) for key, item in given.items()}
    file, tables = _tables(subject, designs, None, settings)
    with Files() as files:
        table.to_csv(files.path("series"), index=False, na_rep="NaN")
        first = [*map(_java.to_java, (files.path("series"), columns, options)), files.reader("simulate", tables, file)]
        return _result(lambda *running: _java.java("bridge.Workflows").forecast(*first, *running), subject, settings)
