"""recall@10 of the ranking engine on each set in a folder: python -m bench.recall_quality FOLDER"""

import argparse
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bench.histories import History, prepare, read_set

_LIMIT = 10


def measure(histories: Iterable[History], *, with_vectors: bool) -> NDArray[np.float64]:
    """For each probe, the share of its evidence among the hits, and among the strong hits."""
    rows = []
    for history in histories:
        index, queries = prepare(history, with_vectors=with_vectors)
        for probe, query in zip(history.probes, queries, strict=True):
            found = [hit for hit in index.search(query, _LIMIT) if hit.id in probe.evidence]
            strong = [hit for hit in found if hit.strong]
            rows.append([len(hits) / len(probe.evidence) for hits in (found, strong)])
    return np.array(rows)


def interval(shares: NDArray[np.float64]) -> str:
    """The mean, and its 95% interval by a bootstrap over probes."""
    means = np.random.default_rng(0).choice(shares, (2000, len(shares))).mean(axis=1)
    low, high = np.percentile(means, [2.5, 97.5])
    return f"{shares.mean():.3f} ({low:.2f} to {high:.2f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds the sets, as .jsonl.gz files")
    paths = sorted(parser.parse_args().folder.glob("*.jsonl.gz"))
    if not paths:
        parser.error("the folder holds no .jsonl.gz file")
    print("| set | probes | words alone | strong only | with vectors | strong only |")
    print("| --- | --- | --- | --- | --- | --- |")
    for path in paths:
        cells = []
        for with_vectors in (False, True):
            found, strong = measure(read_set(path), with_vectors=with_vectors).T
            cells += [interval(found), f"{strong.mean():.3f}"]
        name = path.name.removesuffix(".jsonl.gz")
        print(f"| {name} | {len(found)} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
