"""Running programs in turn, and taking medians of what they print."""
import shlex
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass

from harness import BenchmarkError

TIME_LIMIT_SECONDS = 900


@dataclass(frozen=True)
class Run:
    """One process. The tab-separated lines of its output are kept in rows, by their first field."""

    rows: dict[str, list[str]]
    seconds: float
    output: str


def execute(command: list[str]) -> Run:
    start = time.perf_counter()
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True) as process:
        try:
            output, _ = process.communicate(timeout=TIME_LIMIT_SECONDS)
        except subprocess.TimeoutExpired as error:
            process.terminate()  # Unlike a kill, this lets mpirun end its ranks.
            raise BenchmarkError(f"no result in {TIME_LIMIT_SECONDS} s from {shlex.join(command)}") from error
    seconds = time.perf_counter() - start
    if process.returncode != 0:
        raise BenchmarkError(f"status {process.returncode} from {shlex.join(command)}")
    lines = [line.split("\t") for line in output.splitlines() if "\t" in line]
    return Run({fields[0]: fields for fields in lines}, seconds, output)


def alternate(rounds: int, commands: dict[str, list[str]]) -> dict[str, list[Run]]:
    """Runs every command once a round, so that a noisy spell falls on all sides alike."""
    runs: dict[str, list[Run]] = {side: [] for side in commands}
    for number in range(1, rounds + 1):
        print(f"Round {number} of {rounds}: {', '.join(commands)}", file=sys.stderr)
        for side, command in commands.items():
            runs[side].append(execute(command))
    return runs


def median(runs: list[Run], row: str, column: int) -> float:
    return statistics.median(float(run.rows[row][column]) for run in runs)


def median_seconds(runs: list[Run]) -> float:
    return statistics.median(run.seconds for run in runs)


def require_agreement(runs: dict[str, list[Run]], row: str, column: int) -> None:
    """Fails unless every run of every side printed the same checksum."""
    printed = {(side, run.rows[row][column]) for side in runs for run in runs[side]}
    if len({checksum for _, checksum in printed}) > 1:
        sides = ", ".join(f"{side} {checksum}" for side, checksum in sorted(printed))
        raise BenchmarkError(f"the checksums of {row} differ: {sides}")
