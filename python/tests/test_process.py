"""What shows only in a process of its own."""

import pandas as pd

import qrc4j as qrc

COMPARE = "qrc.compare(qubits=3, reservoirs=2, designs=['local', 'fn'], ridge='selected').scores.to_pickle(sys.argv[1])"


def test_importing_starts_nothing_and_nothing_is_printed(python):
    run = python("import jpype, qrc4j; assert not jpype.isJVMStarted(); qrc4j.Reservoir(qubits=2).run([0.5])")
    assert (run.returncode, run.stdout, run.stderr) == (0, "", "")


def test_scores_are_the_commands_and_numpy_keeps_its_threads(python):
    command = "compare a.toml --qubits 3 --reservoirs 2 --designs local,fn --out command"
    with open("a.toml", "w") as file:
        file.write("[protocol]\nridge = 'selected'\n")
    run = python("from qrc4j._command import main; main()", *command.split())
    assert (run.returncode, run.stderr) == (0, "")
    first = f"""
import sys, numpy, scipy.linalg, threadpoolctl
threadpoolctl.threadpool_limits(2)
before = threadpoolctl.threadpool_info()
import qrc4j as qrc
{COMPARE}
assert all(pool in threadpoolctl.threadpool_info() for pool in before)"""
    last = f"import sys, qrc4j as qrc; {COMPARE}; import scipy.linalg; scipy.linalg.expm([[1, 2], [3, 4]])"
    for script in (first, last):
        assert python(script, "scores").stderr == ""
        pd.testing.assert_frame_equal(pd.read_pickle("scores"), qrc.load("command").scores, check_exact=True)


def test_ctrl_c_stops_a_call_and_leaves_all_usable(python):
    run = python("""
import os, signal, threading, numpy as np, qrc4j as qrc
signal.signal(signal.SIGINT, signal.default_int_handler)
res = qrc.Reservoir(qubits=7, dt=50)
for call in (lambda: res.run(np.zeros(10**5)), lambda: qrc.compare(qubits=8, reservoirs=1000)):
    threading.Timer(2, os.kill, (os.getpid(), signal.SIGINT)).start()
    try:
        call()
    except KeyboardInterrupt:
        print(res.state[0, 0].real, res.channels)
""")
    assert (run.stdout, run.stderr) == ("1.0 1\n" * 2, "")


def test_a_forked_child_is_told_to_spawn(python):
    run = python("""
import gc, os, sys, qrc4j as qrc
res = qrc.Reservoir(qubits=1)
if os.fork() == 0:
    for call in (lambda: res.step(0.5), qrc.compare):
        try:
            call()
        except RuntimeError as error:
            print(error)
    del res
    kept = [bytearray(10**7) for _ in range(30) if gc.collect() >= 0]
    sys.exit()
os.wait()
print(len(res.step(0.5)))
""")
    assert run.stdout.count("spawn") == 2
    assert run.stdout.endswith("3\n")


def test_a_long_call_shows_a_bar(python):
    run = python("import numpy as np, qrc4j as qrc; qrc.Reservoir(qubits=7).run(np.zeros(3000), progress=True)")
    assert "simulating" in run.stderr
