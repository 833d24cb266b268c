"""Recall beside LanceDB and mem0, on the same messages and vectors.

    python -m bench.peers SETS FILLER [--environment FOLDER] [--plot docs/recall.svg]

The peers are installed from PyPI into an environment of their own. They run with telemetry off, in
a network namespace that has only loopback, so this needs Linux.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from bench import models, plot
from bench.filler import Filler
from bench.histories import KEY, History, Probe, digests_of, read_set, reading_of
from bench.recall_quality import LIMIT, measure, sets_in
from dianji.index.live import ROWS_AT_ONCE
from dianji.recall.index import Index
from dianji.recall.passages import whole
from dianji.recall.query import Query
from dianji.recall.second_stage import READ

PEERS = {"LanceDB": "lancedb==0.42.1", "mem0": "mem0ai==2.2.1"}
PEER_SIZES = (10_000, 100_000)
SIZES = (*PEER_SIZES, 1_000_000)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sets", type=Path)
    parser.add_argument("filler", type=Path)
    parser.add_argument("--environment", type=Path, help="keep the peers installed here")
    parser.add_argument("--plot", type=Path, help="draw quality against time, as SVG")
    arguments = parser.parse_args()
    filler = Filler(arguments.filler)
    sets = {name: list(read_set(path)) for name, path in sets_in(arguments.sets).items()}

    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        for name, histories in sets.items():
            for number, history in enumerate(histories):
                hand_over(work / f"{name}-{number}", history)
        asked = [Probe(text, 0, frozenset()) for text in filler.queries]
        for size in PEER_SIZES:
            hand_over(work / str(size), History("", messages=filler.messages(size), probes=asked))
        run_peers(work, arguments.environment or work / "environment")
        times = report_speed(work, filler)
        quality = report_quality(work, sets)
    if arguments.plot:
        arguments.plot.write_text(
            plot.svg({name: (times[name], quality[name]) for name in quality})
        )


def hand_over(stem, history):
    texts, queries = [m.text for m in history.messages], [p.text for p in history.probes]
    rows, counts = models.encode_passages(texts)
    arrays = {"messages": whole(rows, np.array(counts)), "queries": models.encode(queries)}
    floats = {name: each.astype(np.float32) for name, each in arrays.items()}
    np.savez(stem, **{k: v / np.linalg.norm(v, axis=1, keepdims=True) for k, v in floats.items()})
    stem.with_suffix(".chat").write_text(json.dumps({"texts": texts, "queries": queries}))


def run_peers(work, environment):
    python = environment / "bin" / "python"
    if not python.exists():
        subprocess.run([sys.executable, "-m", "venv", environment], check=True)
        subprocess.run([python, "-m", "pip", "install", "-q", *PEERS.values()], check=True)
    # mem0 will not start without a key, though it is never asked to call anything.
    quiet = {"MEM0_TELEMETRY": "False", "MEM0_DIR": str(work), "OPENAI_API_KEY": "unused"}
    script = Path(__file__).with_name("peer_search.py")
    for peer in PEERS:
        command = ["unshare", "--map-root-user", "--net", python, "-P", script, peer, work]
        with (work / "log").open("w") as log:
            if subprocess.run(command, env=os.environ | quiet, stderr=log).returncode:
                raise SystemExit((work / "log").read_text()[-3000:])


def results(work, stem, peer):
    return json.loads((work / f"{stem}.{peer}").read_bytes())


def timed(work, cases):
    milliseconds = []
    for case in cases:
        started = time.perf_counter()
        work(case)
        milliseconds.append((time.perf_counter() - started) * 1000)
    return np.array(milliseconds)


def built(messages, vectors):
    """An index built as a server builds it, from stored digests and vectors, and the seconds."""
    digests, index = digests_of(messages), Index(KEY)
    ids = range(len(messages))
    at, by_user = [m.at for m in messages], [m.by_user for m in messages]
    parts = [slice(start, start + ROWS_AT_ONCE) for start in ids[::ROWS_AT_ONCE]]
    started = time.perf_counter()
    for part in parts:
        index.add(ids[part], at[part], by_user[part], digests[part])
    for part in parts:
        index.set_vectors(ids[part], np.concatenate(vectors[part]), list(map(len, vectors[part])))
    index.neighbours([])
    return index, time.perf_counter() - started


def report_speed(work, filler):
    """Answers each system's median at the peers' largest size, with the query's encoding."""
    queries = list(map(Query, filler.queries, models.encode(filler.queries)))
    encoding = timed(lambda text: models.encoder().encode([text]), filler.queries)
    print(f"One query's encoding: {np.median(encoding):.1f} ms\n")
    print("| messages | system | p50 | p95 | p50 with encoding |\n|" + " --- |" * 5)
    builds, medians = [], {}
    for size in SIZES:
        history = History("", messages=filler.messages(size))
        index, seconds = built(history.messages, filler.vectors(size))
        builds.append(f"| {size:,} | {seconds:.2f} s | {index.nbytes / size:.0f} |")

        def both_stages(query, history=history, index=index):
            passages = reading_of(history, index, query, index.search(query, READ))
            models.reranker().score(query.text, list(passages.values()))

        times = {
            "first stage": timed(lambda query, index=index: index.search(query, LIMIT), queries),
            "both stages": timed(both_stages, queries[::4]),
        }
        for peer in PEERS if size in PEER_SIZES else ():
            times[peer] = [each["ms"] for each in results(work, size, peer)]
        for name, each in times.items():
            p50, p95 = np.percentile(each, [50, 95])
            total = p50 + np.median(encoding)
            print(
                f"| {size:,} | {name} | {p50:.1f} ms | {p95:.1f} ms | {total:.1f} ms |", flush=True
            )
            if size == PEER_SIZES[-1]:
                medians[name] = total
    print(
        "\n| messages | index built in | bytes a message |\n| --- | --- | --- |", *builds, sep="\n"
    )
    return medians


def report_quality(work, sets):
    """Answers each system's mean recall@10 over the sets."""
    table = {name: [] for name in ("first stage", "both stages", *PEERS)}
    for name, histories in sets.items():
        shares = measure(histories)
        for peer in PEERS:
            shares[peer] = [
                probe.recall(found["ids"])
                for number, history in enumerate(histories)
                for probe, found in zip(
                    history.probes, results(work, f"{name}-{number}", peer), strict=True
                )
            ]
        for system, row in table.items():
            row.append(np.mean(shares[system]))
    print(f"\n| recall@10 | {' | '.join(sets)} |\n|{' --- |' * (len(sets) + 1)}")
    for system, row in table.items():
        print(f"| {system} | {' | '.join(f'{each:.3f}' for each in row)} |")
    return {system: np.mean(row) for system, row in table.items()}


if __name__ == "__main__":
    main()
