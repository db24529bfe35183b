import copy
import pickle
import re

import numpy as np
import pytest
import qutip
from qiskit import QuantumCircuit
from qiskit.circuit import Parameter, ParameterVector
from qiskit.quantum_info import DensityMatrix, Kraus, random_unitary
from scipy import sparse

import qrc4j as qrc

X, Z = np.array([[0, 1], [1, 0]]), np.diag([1, -1])


def on(operator, site, qubits):
    return qutip.expand_operator(operator, [2] * qubits, site).to("csr")


@pytest.mark.parametrize("seed", range(12))
def test_random_qutip_models_agree_with_qutip(seed):
    g = np.random.default_rng(seed)
    dims, dt = [2] * (1 + seed % 4), g.uniform(0.1, 2)
    h, *drives = (qutip.rand_herm(dims, seed=g) for _ in range(2 + seed % 2))
    c_ops = [qutip.rand_unitary(dims, seed=g) * qutip.rand_dm(dims, seed=g) for _ in range(seed % 3)]
    e_ops = [qutip.rand_herm(dims, density=1, seed=g) for _ in range(3)]
    start = (qutip.rand_ket if seed < 6 else qutip.rand_dm)(dims, seed=g)
    form = [lambda a: a, lambda a: a.full(), lambda a: sparse.csr_array(a.full())][seed % 3]
    res = qrc.Reservoir(form(h), [*map(form, drives)], [*map(form, c_ops)], dt, [*map(form, e_ops)])
    res.state = start
    u = g.random((5, len(drives)))
    rho, rows = start.proj() if start.isket else start, []
    for s in u:
        generator = qutip.liouvillian(h + sum(a * b for a, b in zip(s, drives, strict=True)), c_ops)
        rho = (dt * generator.to("dense")).expm()(rho)
        rows.append(np.real(qutip.expect(e_ops, rho)))
    np.testing.assert_allclose([*res.run(u[:4]), res.step(u[4])], rows, rtol=0, atol=1e-10)
    np.testing.assert_allclose(res.state, rho.full(), rtol=0, atol=1e-10)


def test_a_sparse_model_of_twelve_qubits_agrees_with_qutip():
    xs, zs = ([on(a, i, 12) for i in range(12)] for a in (qutip.sigmax(), qutip.sigmaz()))
    h = sum(xs[i] * xs[j] / (i - j) for i in range(12) for j in range(i)) + sum(zs)
    ket = qutip.basis([2] * 12, [0] * 12)
    options = {"rtol": 1e-13, "atol": 1e-14, "method": "dop853"}
    expected = qutip.sesolve(h + 0.3 * xs[0], ket, [0, 0.5], e_ops=zs, options=options).expect
    row = qrc.Reservoir(h, [xs[0]], e_ops=zs).step(0.3)
    np.testing.assert_allclose(row, np.array(expected)[:, 1], rtol=0, atol=1e-10)


def test_run_step_and_batch_are_one_machine():
    res = qrc.Reservoir(qubits=3, design="collective", input_range=[-1, 1], virtual_nodes=2)
    samples = np.random.default_rng(1).uniform(-1, 1, (40, 3))
    res.run(samples[0])
    state = res.state
    batch = res.batch(samples)
    assert batch.shape == (40, 3, len(res.feature_names))
    np.testing.assert_array_equal(res.state, state)
    np.testing.assert_allclose(batch[7], res.reset().run(samples[7]), atol=1e-12)
    res.reset()
    np.testing.assert_allclose(batch[7], [res.step(s) for s in samples[7]], atol=1e-12)
    assert res.run([]).shape == (0, 36)


def test_a_pickle_goes_on_with_its_state_feedback_and_noise():
    res = qrc.Reservoir(
        X + 0.3 * Z, c_ops=["Sm0"], step=[{"gate": "rx", "on": [0], "angle": "s + f0"}, {"evolve": 1}], shots=99
    )
    fresh = pickle.loads(pickle.dumps(res))
    first = res.run([0.1, 0.9])
    twins = pickle.loads(pickle.dumps(res)), copy.deepcopy(res)
    later = res.run([0.4, 0.2])
    for twin in twins:
        np.testing.assert_array_equal(twin.run([0.4, 0.2]), later)
    np.testing.assert_array_equal(fresh.run([0.1, 0.9]), first)


def test_a_run_that_fails_leaves_the_state_as_it_was():
    chance = "0.1 + 2*exp(-1e8*(s - 0.123)^2)"
    step = [{"gate": "rx", "on": [0], "angle": "s"}, {"channel": "dephasing", "on": [0], "p": chance}]
    res = qrc.Reservoir(step=step, qubits=1)
    res.run([0.7])
    before = res.state
    with pytest.raises(ValueError, match="p must"):
        res.run([0.5] * 100 + [0.123])
    np.testing.assert_array_equal(res.state, before)


def test_a_qiskit_circuit_agrees_with_qiskit():
    x, gain = ParameterVector("x", 2), Parameter("gain")
    circuit = QuantumCircuit(3)
    circuit.rx(np.pi * x[0] + gain, 0)
    circuit.u(x[1] ** 2, -x[0] / 3, x[1].arcsin(), 2)
    circuit.barrier()
    circuit.cx(0, 1)
    circuit.rzx(x[0] * x[1] - 1e-7, 2, 1)
    circuit.cry(0.4, 2, 0, ctrl_state=0)
    circuit.unitary(random_unitary(4, seed=1), [2, 0])
    circuit.append(Kraus([np.diag([1, 0.8]), np.array([[0, 0.6], [0, 0]])]), [1])
    circuit.reset(0)
    circuit.ecr(0, 2)
    res = qrc.Reservoir(step=circuit, parameters={"gain": 0.25})
    rho = DensityMatrix.from_label("000")
    for s in np.random.default_rng(1).random((3, 2)):
        res.step(s)
        rho = rho.evolve(circuit.assign_parameters({x: s, gain: 0.25}))
    np.testing.assert_allclose(res.state, rho.reverse_qargs().data, rtol=0, atol=1e-12)


def test_jumps_come_back_as_they_went_in():
    jump = 0.3j * on(qutip.destroy(2), 0, 2) + on(qutip.sigmaz(), 1, 2)
    (back,) = qrc.Reservoir(on(qutip.sigmaz(), 0, 2), ["X0"], [jump]).c_ops
    assert back == jump


def one(**arguments):
    return qrc.Reservoir(**{"H": Z, "drives": [X]} | arguments)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: one(H=np.triu(X)), "H: the matrix must be Hermitian"),
        (lambda: one(H="Sm0"), "H: hamiltonian must be Hermitian"),
        (lambda: one(H=np.eye(3)), "H: the dimension"),
        (lambda: one(H=np.ones((2, 4))), "H: the shape"),
        (lambda: one(H=np.ones(2)), "H: the shape"),
        (lambda: one(H=Z * np.nan), "H: a matrix entry must be"),
        (lambda: one(H={}), "H: it must be an array"),
        (lambda: one(H=qutip.basis(2, 0)), "H: the shape"),
        (lambda: one(H=qutip.spre(qutip.sigmax())), "H: it must act on qubits"),
        (lambda: one(H=[[1, 0], [0]]), "H: its rows"),
        (lambda: one(drives=[X, np.eye(4)]), "drives[1]: the shape"),
        (lambda: one(drives=3), "drives: it must be a list"),
        (lambda: one(c_ops=[None]), "c_ops[0]: it must be an array"),
        (lambda: one(c_ops=["Sm4"]), "c_ops: "),
        (lambda: one(e_ops=[qutip.destroy(2)]), "e_ops[0]: the matrix must be Hermitian"),
        (lambda: one(dt=np.nan), "dt: "),
        (lambda: one(dt=-1), "dt: "),
        (lambda: one(dt=object()), "dt: it must be a number"),
        (lambda: one(shot=3), "shot: unknown setting"),
        (lambda: one(threads=-1), "threads: "),
        (lambda: one(seed=-1), "seed"),
        (lambda: one(initial_state=np.ones(4)), "initial_state: "),
        (lambda: one().run([0.1, np.nan]), "u: step 1: an input must be a number from 0 to 1, but is NaN"),
        (lambda: one().run([2]), "u: step 0: "),
        (lambda: one().run(np.zeros((3, 2))), "u: the shape must be (steps, 1)"),
        (lambda: one().run(0.5), "u: the shape"),
        (lambda: one().run("abc"), "u: it must be an array"),
        (lambda: one().run([1j]), "u: it must be an array of real numbers"),
        (lambda: one().run(np.ma.array([0.1], mask=True)), "u: it has masked"),
        (lambda: one().step(np.nan), "s: an input must be"),
        (lambda: one().step([0.1, 0.2]), "s: an input must have 1"),
        (lambda: one().step(None), "s: it must be an array"),
        (lambda: one().batch([0.1]), "samples: the shape"),
        (lambda: setattr(one(), "state", np.eye(2)), "state: a state's trace"),
        (lambda: setattr(one(), "state", np.triu(np.ones((2, 2))) / 2), "state: the state must be Hermitian"),
        (lambda: setattr(one(), "state", [np.nan, 1]), "state: an entry"),
        (lambda: setattr(one(), "state", np.ones(3)), "state: the shape"),
    ],
)
def test_a_mistake_names_its_argument(call, message):
    with pytest.raises(ValueError, match="^" + re.escape(message)):
        call()
