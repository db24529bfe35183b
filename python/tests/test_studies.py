import re
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline

import qrc4j as qrc
from qrc4j.sklearn import ReservoirTransformer

SMALL = {"qubits": 2, "reservoirs": 3, "tasks": ["stm"]}


def test_the_paper():
    result = qrc.compare(designs=["local", "collective"], tasks=["stm"], qubits=5, reservoirs=32, washout=200)
    assert result.summary.set_index("design")["mean"]["collective"] == pytest.approx(12.206, abs=5e-4)


def test_swept_settings_are_columns_and_figures_are_drawn():
    sweep = {"dt": [0.25, 1], "hamiltonian": ["xx", "X0*X1 + s*Z0 + X1"]}
    result = qrc.compare(designs={"=a": ["Sm0"], "local": {"strength": 2}}, sweep=sweep, out="there", **SMALL)
    assert list(result.scores.columns) == ["dt", "hamiltonian", "design", "qubits", "seed", "metric", "value"]
    assert set(result.scores.design) == {"=a", "local"}
    assert set(zip(result.summary.dt, result.summary.hamiltonian, strict=True)) == {
        (dt, h) for dt in sweep["dt"] for h in sweep["hamiltonian"]
    }
    pd.testing.assert_frame_equal(qrc.load("there").scores, result.scores, check_exact=True)
    for other in (result, qrc.compare(**SMALL), qrc.inspect(qubits=2, designs=["local"])):
        assert other._repr_html_().count("<img") == len(other.figures) > 0
        for name in other.figures:
            _, ax = plt.subplots()
            assert other.plot(name, ax) is ax
            assert ax.has_data()
            plt.close()


def test_a_file_takes_arguments_over_it():
    Path("a.toml").write_text('[reservoir]\nqubits = 4\n[designs.mine]\njumps = ["Sm0"]\n[designs.local]\n')
    result = qrc.compare("a.toml", designs=["mine"], dt=2, **SMALL)
    same = qrc.compare(designs={"mine": [np.kron([[0, 1], [0, 0]], np.eye(2))]}, dt=2, **SMALL)
    pd.testing.assert_frame_equal(result.scores, same.scores, check_exact=True)


def model(rng, loss, gamma):
    jumps = ["Sm0", "Sm1"] if loss == "local" else ["Sm0 + Sm1"]
    h = f"{rng.uniform(-1, 1)}*X0*X1 + Z0 + 0.5*Z1"
    return qrc.Reservoir(h, ["X0"], [f"{gamma}*({jump})" for jump in jumps], dt=1 + gamma, qubits=2)


def test_a_sweep_scores_each_reservoir_as_compare_does_and_resumes():
    u = np.random.default_rng(1).random(300)
    tasks = ["stm", qrc.Task(u, np.roll(u, 1), name="echo")]
    arguments = {"loss": ["local", "shared"], "gamma": [0.5, 1], "tasks": tasks, "reservoirs": 3, "out": "there"}
    result = qrc.sweep(model, **arguments)
    assert list(result.summary.query("loss == 'shared'").pairs) == [3] * 4
    seed = int(result.scores.seed.iloc[-1])
    alone = qrc.compare(model(np.random.default_rng([seed, 1]), "shared", 0.5), tasks=tasks, seeds=[seed])
    assert list(result.scores.query("loss == 'shared' and gamma == 0.5 and seed == @seed").value) == list(
        alone.scores.value
    )
    jobs = Path("there/jobs.jsonl").read_text()
    pd.testing.assert_frame_equal(qrc.sweep(model, **arguments).scores, result.scores, check_exact=True)
    assert Path("there/jobs.jsonl").read_text() == jobs
    with pytest.raises(ValueError, match="other settings"):
        qrc.sweep(lambda rng, loss, gamma: model(rng, loss, 2 * gamma), **arguments)


def test_a_model_may_set_what_its_designs_share():
    def sized(rng, **values):
        return qrc.Reservoir(qubits=values["n"], design=values["loss"], shots=values["runs"])

    result = qrc.sweep(sized, n=range(2, 4), runs=[100], loss=["local", "collective"], tasks="stm", reservoirs=2)
    same = qrc.compare(designs=["local", "collective"], qubits=3, shots=100, tasks="stm", reservoirs=2)
    assert list(result.summary.query("n == 3")["mean"]) == list(same.summary["mean"])
    with pytest.raises(ValueError, match="shots: reservoirs that are compared"):
        qrc.sweep(sized, n=[2], runs=[10, 100], loss=["local"], by="runs", reservoirs=1)


def test_a_number_can_be_what_a_sweep_compares():
    result = qrc.sweep(model, loss="local", gamma=np.array([0.5, 1]), by="gamma", tasks=["stm"], reservoirs=2)
    assert list(result.summary.gamma) == [0.5, 1]
    assert result.summary.effect[1] == pytest.approx(np.diff(result.summary["mean"])[0])


def test_samples_are_classified_by_words():
    samples = np.random.default_rng(1).random((200, 3, 1))
    task = qrc.Task(samples, np.where(samples[:, 2, 0] > 0.5, "high", "low"), kind="classification")
    assert qrc.compare(designs=["local"], tasks=[task], qubits=3, reservoirs=1).summary["mean"][0] > 0.9


def test_a_design_comes_back_as_operators_that_repeat_its_score():
    h, drive = np.kron(np.diag([1, -1]), np.eye(2)) + np.fliplr(np.eye(4)), "X0 + 0.5*X1"
    settings = {"seeds": [5], "shots": 10_000, "kind": "grouped", "washout": 200}
    found = qrc.design(qrc.Reservoir(h, [drive]), starts=1, steps=3, **settings)
    again = qrc.compare(qrc.Reservoir(h, [drive]), designs={"designed": found.c_ops}, tasks=["stm"], **settings)
    assert again.summary["mean"][0] == pytest.approx(found.summary.set_index("design")["mean"]["designed"], abs=1e-3)


def test_a_whole_reservoir_is_designed_within_limits():
    device = qrc.Reservoir("J*X0*X1 + Z0", ["X0"], ["Sm0", "2*Sm1"], qubits=2, parameters={"J": 0.1})
    found = qrc.design(device, bounds={"J": (0.5, 2)}, terms=2, errors=0.05, reservoirs=1, starts=1, steps=4)
    terms = found.table("terms").set_index("term")["value"]
    assert len(terms) == 3

    by_hand = qrc.Reservoir(f"{terms['J']}*X0*X1 + Z0", ["X0"], found.c_ops)
    np.testing.assert_allclose(found.reservoir().run([0.3, 0.9]), by_hand.run([0.3, 0.9]), atol=1e-12)
    assert found.table("shots").shots.max() == 10**10


def test_a_forecast_continues_the_dates_and_the_season():
    months = pd.period_range("2001-01", periods=96, freq="M")
    truth = 10 + np.sin(np.arange(108) * np.pi / 6)
    series = pd.Series(truth[:96] + np.random.default_rng(1).normal(0, 0.02, 96), months, name="sales")
    series.iloc[20] = np.nan
    forecast = qrc.forecast(series, horizon=12, qubits=2).forecast
    assert list(forecast.index) == list(pd.date_range("2009-01", periods=12, freq="MS"))
    np.testing.assert_allclose(forecast.value, truth[96:], atol=0.1)


@pytest.mark.parametrize("rows", ["samples", "stream"])
def test_a_grid_search_on_several_jobs(rows):
    x = np.random.default_rng(1).random((300, 3 if rows == "samples" else 1))
    y = x[:, 0] if rows == "samples" else np.roll(x[:, 0], 1)
    pipeline = Pipeline([("qrc", ReservoirTransformer(qubits=3, rows=rows)), ("ridge", Ridge(1e-6))])
    search = GridSearchCV(pipeline, {"qrc__dt": [1e-6, 0.5]}, cv=2, n_jobs=2, error_score="raise").fit(x, y)
    assert search.best_params_ == {"qrc__dt": 0.5}
    assert search.score(x, y) > 0.9
    assert len(search.best_estimator_[0].get_feature_names_out()) == 18 * x.shape[1]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: qrc.compare(designs=["colective"]), "designs: unknown design"),
        (lambda: qrc.compare(tasks=["stmm"]), "tasks: unknown task"),
        (lambda: qrc.compare(reservoirs=0), "reservoirs: "),
        (lambda: qrc.compare(3), "subject: "),
        (lambda: qrc.compare("absent.toml"), "absent.toml"),
        (lambda: qrc.compare(tasks=[qrc.Task([0.1, np.nan] * 20, np.zeros(40))]), "inputs: row 2"),
        (lambda: qrc.compare(tasks=[qrc.Task(np.zeros(40), np.zeros(39))]), "targets: "),
        (lambda: qrc.sweep(model, loss=["a", "a"], gamma=1), "loss"),
        (lambda: qrc.sweep(model, loss=["a"], gamma=[]), "gamma"),
        (lambda: qrc.sweep(model, loss=["a"], gama=[1]), "gama"),
        (lambda: qrc.sweep(lambda rng: 3), "model: it must return"),
        (lambda: qrc.forecast(pd.Series(["a"] * 20)), "series: "),
        (lambda: qrc.forecast(np.arange(3)), "series: "),
        (lambda: qrc.forecast(np.arange(50), horizon=1.5), "horizon"),
        (lambda: qrc.load("."), "folder: "),
    ],
)
def test_a_mistake_names_its_argument(call, message):
    with pytest.raises(ValueError, match=re.escape(message)) as caught:
        call()
    assert "qrc-" not in str(caught.value)
