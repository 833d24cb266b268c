"""recall@10 of the ranking engine on each set in a folder: python -m bench.recall_quality FOLDER"""

import argparse
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bench.histories import History, prepare, read_set, readings
from dianji.recall.second_stage import READ, reorder

LIMIT = 10
STAGES = ("words alone", "first stage", "both stages", "strong only")


def measure(histories: Iterable[History]) -> dict[str, NDArray[np.float64]]:
    """For each stage and probe, the share of the evidence among the hits."""
    rows = []
    for history in histories:
        by_words, bare = prepare(history, with_vectors=False)
        index, queries = prepare(history, with_vectors=True)
        for probe, without_vector, query in zip(history.probes, bare, queries, strict=True):
            first = index.search(query, READ)
            both = reorder(first, readings(history, index, query, first))[:LIMIT]
            strong = [hit for hit in both if hit.strong]
            stages = by_words.search(without_vector, LIMIT), first[:LIMIT], both, strong
            rows.append([probe.recall(hit.id for hit in hits) for hits in stages])
    return dict(zip(STAGES, np.array(rows).T, strict=True))


def interval(shares: NDArray[np.float64]) -> str:
    """The mean, and its 95% interval by a bootstrap over probes."""
    means = np.random.default_rng(0).choice(shares, (2000, len(shares))).mean(axis=1)
    low, high = np.percentile(means, [2.5, 97.5])
    return f"{shares.mean():.3f} ({low:.2f} to {high:.2f})"


def sets_in(folder: Path) -> dict[str, Path]:
    paths = sorted(folder.glob("*.jsonl.gz"))
    if not paths:
        raise SystemExit(f"{folder} holds no .jsonl.gz file")
    return {path.name.removesuffix(".jsonl.gz"): path for path in paths}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds the sets, as .jsonl.gz files")
    print(f"| set | probes | {' | '.join(STAGES)} |\n|{' --- |' * (len(STAGES) + 2)}")
    means = []
    for name, path in sets_in(parser.parse_args().folder).items():
        shares = list(measure(read_set(path)).values())
        print(f"| {name} | {len(shares[0])} | {' | '.join(map(interval, shares))} |", flush=True)
        means.append([each.mean() for each in shares])
    print(f"| mean | | {' | '.join(f'{mean:.3f}' for mean in np.mean(means, axis=0))} |")


if __name__ == "__main__":
    main()
