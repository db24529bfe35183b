"""Starts Java, and calls it."""

import functools
import gc
import os
import shlex
import sys
import tempfile
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import jpype
import jpype.config

APP = Path(__file__).parent / "_app"
# Milliseconds between two looks at a call, and how long one that is stopped may take to end.
TURN = 50
PATIENCE = 500

_starting = threading.Lock()
_owner: int | None = None


class InputError(ValueError):
    """A mistake in the arguments. Its message names the argument, the cause and, where it can, the fix."""


class InputTypeError(InputError, TypeError):
    """An argument of the wrong type."""


def _start() -> None:
    if jpype.isJVMStarted():
        raise RuntimeError("another package has started Java in this process; use qrc4j in a process of its own")
    lines = (APP / "runtime" / "java.options").read_text().splitlines()
    options = [line for line in lines if line.startswith("-")]
    # Signals stay with Python.
    options += ["-Xrs", "-Djava.awt.headless=true", f"-Dqrc.natives={APP / 'lib' / 'native'}"]
    options += shlex.split(os.environ.get("QRC_JAVA_OPTIONS", ""))
    library = next((APP / "runtime" / "lib" / "server").glob("libjvm.*"))
    jars = [str(jar) for jar in sorted((APP / "lib").glob("*.jar"))]
    with _without_notice():
        jpype.startJVM(*options, jvmpath=str(library), classpath=jars, convertStrings=True, interrupt=True)
    os.register_at_fork(after_in_child=_leave_java)


def _leave_java() -> None:
    """A forked child has none of Java's threads, and would wait for them when it collects garbage or ends."""
    jpype.config.onexit = False
    gc.callbacks[:] = [call for call in gc.callbacks if getattr(call, "__module__", "") != "_jpype"]


@contextmanager
def _without_notice() -> Iterator[None]:
    """Java writes a line about its vector module straight to the file descriptor, and has no switch for it."""
    with tempfile.TemporaryFile() as caught:
        stderr = os.dup(2)
        os.dup2(caught.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(stderr, 2)
            os.close(stderr)
            caught.seek(0)
            os.write(2, b"".join(line for line in caught if b"incubator modules" not in line))


def is_here() -> bool:
    """Whether Java runs in this very process."""
    return _owner == os.getpid()


def require() -> None:
    global _owner
    if _owner is None:
        with _starting:
            if _owner is None:
                _start()
                _owner = os.getpid()
    if not is_here():
        raise RuntimeError(
            "qrc4j cannot run in a process that was forked after it had been used; "
            'start the workers with multiprocessing.get_context("spawn")'
        )


_class = functools.cache(jpype.JClass)


def java(name: str) -> Any:
    """A class, whose name may leave out org.qrc4j."""
    require()
    return _class(name if name.startswith("java.") else f"org.qrc4j.{name}")


def to_java(value: Any) -> Any:
    """Numbers, text, paths, lists and maps."""
    if isinstance(value, Mapping):
        entries = java("java.util.LinkedHashMap")()
        for key, item in value.items():
            entries.put(key, to_java(item))
        return entries
    if isinstance(value, list | tuple):
        return java("java.util.ArrayList")([to_java(item) for item in value])
    return java("java.nio.file.Path").of(str(value)) if isinstance(value, Path) else value


def translated(error: Any, argument: str = "") -> Exception:
    """Python's form of what Java has thrown."""
    if isinstance(error, java("InputException")):
        return InputError(f"{argument}: {error.getMessage()}" if argument else error.getMessage())
    if isinstance(error, java("java.lang.OutOfMemoryError")):
        return MemoryError("Java ran out of memory; allow more before it starts, as in QRC_JAVA_OPTIONS=-Xmx16g")
    if isinstance(error, java("java.io.UncheckedIOException")):
        return OSError(error.getMessage())
    return RuntimeError(f"this is a fault in qrc4j, not in your input; please report it\n{error.stacktrace()}")


@contextmanager
def translating(argument: str = "") -> Iterator[None]:
    require()
    try:
        yield
    except jpype.JException as error:
        raise translated(error, argument) from None


def wait(call: Any, argument: str = "", progress: bool | None = False) -> Any:
    """The result of a call that runs on a thread of its own. Ctrl-C stops it."""
    if progress is None:
        progress = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    bar = None
    try:
        while not call.await_(TURN):
            if progress and call.stage():
                bar = _show(bar, call)
    except BaseException:
        call.cancel()
        call.await_(PATIENCE)
        raise
    finally:
        if bar is not None:
            bar.close()
    with translating(argument):
        return call.result()


def _show(bar: Any, call: Any) -> Any:
    from tqdm import tqdm

    if bar is None:
        bar = tqdm(total=1, delay=0.5, leave=False, miniters=0, bar_format="{l_bar}{bar}| {elapsed}<{remaining}")
    bar.set_description(call.stage(), refresh=False)
    bar.update(call.share() - bar.n)
    return bar
