"""Runs one whole process and measures it."""
import os
import subprocess
import sys
import time
from typing import NamedTuple


class Failure(Exception):
    """Ends the benchmark with a message."""


class Finished(NamedTuple):
    seconds: float
    peak_bytes: int
    stdout: str


def execute(command, folder, **variables):
    command = [str(word) for word in command]
    environment = os.environ | {"TZ": "UTC", "LC_ALL": "C.UTF-8"} | variables
    with open(folder / "stdout", "wb") as out, open(folder / "stderr", "wb") as err:
        start = time.perf_counter()
        try:
            child = subprocess.Popen(
                command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, stdout=out, stderr=err
            )
        except OSError as error:
            raise Failure(f"Cannot start {command[0]}: {error.strerror}.") from error
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        lines = (folder / "stderr").read_text(errors="replace").splitlines()
        last = [line for line in lines if not line.startswith("\tat ")][-20:]
        raise Failure("\n".join([f"Exit status {child.returncode}: {' '.join(command)}", *last]))
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Finished(seconds, peak, (folder / "stdout").read_text(errors="replace"))
