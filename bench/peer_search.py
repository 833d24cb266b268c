"""Runs in the peers' own environment: `peer_search.py PEER FOLDER` searches each chat there."""

import json
import re
import sys
import tempfile
import time
import uuid
from pathlib import Path

import numpy as np

LIMIT = 10
INDEXED_FROM = 5000  # below this an exact scan is both faster and better


def lancedb_search(folder, texts, vectors):
    import lancedb
    import pyarrow as pa

    column = pa.FixedSizeListArray.from_arrays(vectors.ravel(), vectors.shape[1])
    rows = pa.table({"id": range(len(texts)), "text": texts, "vector": column})
    table = lancedb.connect(folder).create_table("chat", rows)
    # Its default tokenizer finds no words in Chinese.
    is_chinese = sum(bool(re.search("[一-鿿]", text)) for text in texts) > len(texts) / 2
    grams = {"base_tokenizer": "ngram", "ngram_min_length": 1, "ngram_max_length": 2}
    table.create_fts_index("text", **(grams if is_chinese else {}))
    if len(texts) >= INDEXED_FROM:
        table.create_index(index_type="IVF_HNSW_SQ")

    def search(text, vector):
        query = table.search(query_type="hybrid").vector(vector).text(text.replace('"', " "))
        return query.select(["id"]).limit(LIMIT).to_arrow()["id"].to_pylist()

    return search


def mem0_search(folder, texts, vectors):
    from mem0 import Memory

    store = {"path": folder, "embedding_model_dims": vectors.shape[1]}
    memory = Memory.from_config(
        {"vector_store": {"config": store}, "history_db_path": f"{folder}/history.db"}
    )
    # Its local store commits row by row, which at this size takes longer than all the rest.
    for collection in memory.vector_store.client._client.collections.values():
        collection.storage = None
    memory.vector_store.insert(
        vectors=vectors.tolist(),
        ids=[str(uuid.UUID(int=number)) for number in range(len(texts))],
        payloads=[{"data": text, "user_id": "user"} for text in texts],
    )

    def search(text, vector):
        memory.embedding_model.embed = lambda *_: vector.tolist()
        found = memory.search(text, top_k=LIMIT, filters={"user_id": "user"}, threshold=0)
        return [uuid.UUID(each["id"]).int for each in found["results"]]

    return search


def main():
    peer, work = sys.argv[1], Path(sys.argv[2])
    for path in sorted(work.glob("*.chat")):
        chat, arrays = json.loads(path.read_bytes()), np.load(path.with_suffix(".npz"))
        with tempfile.TemporaryDirectory() as folder:
            build = {"LanceDB": lancedb_search, "mem0": mem0_search}[peer]
            search = build(folder, chat["texts"], arrays["messages"])
            asked = list(zip(chat["queries"], arrays["queries"], strict=True))
            if peer == "mem0" and len(chat["texts"]) >= INDEXED_FROM:
                asked = asked[::5]  # each takes up to a second
            search(*asked[0])
            results = []
            for text, vector in asked:
                started = time.perf_counter()
                ids = search(text, vector)
                results.append({"ids": ids, "ms": (time.perf_counter() - started) * 1000})
        path.with_suffix(f".{peer}").write_text(json.dumps(results))


if __name__ == "__main__":
    main()
