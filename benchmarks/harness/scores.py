"""The independent scorer, with each graph parsed once."""
import functools
import hashlib
import tempfile
from pathlib import Path

from harness.programs import CACHE


def score(graph: Path, partition: Path, parts: int, *weights_and_previous: Path) -> dict[str, float]:
    """What peers/score.py says of any tool's partition."""
    from peers import score as scorer  # Late, since only the suites that score need NumPy.

    return scorer.score(_edges(graph), partition, parts, *weights_and_previous)


@functools.cache
def _edges(graph: Path) -> tuple:
    """Parsing a large graph takes longer than partitioning it, so the result is kept on disk."""
    import numpy as np
    from peers.score import read_edges

    status = graph.stat()
    version = hashlib.sha256(f"{graph.resolve()} {status.st_size} {status.st_mtime_ns}".encode()).hexdigest()
    parsed = CACHE / f"{graph.stem}.{version[:12]}.npz"
    if not parsed.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as aside:
            np.savez(Path(aside, parsed.name), *read_edges(graph))
            Path(aside, parsed.name).replace(parsed)
    with np.load(parsed) as arrays:
        return int(arrays["arr_0"]), arrays["arr_1"], arrays["arr_2"]
