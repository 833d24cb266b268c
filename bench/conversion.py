"""How well the converted models agree with Transformers, and what they cost to run.

    python -m bench.conversion [--reference PYTHON] [--reranker-only]

Transformers needs PyTorch and an older `tokenizers`, so it runs in an environment of its own,
which is made in the temporary folder unless one is named. Both sides run this file, and
therefore import what they need inside functions.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
import venv
from contextlib import closing
from pathlib import Path

import numpy as np

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
RERANKER = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"
SMOL = "HuggingFaceTB/SmolLM2-360M-Instruct"
TEXTS = [
    "What's my cat called?",
    "I adopted a kitten last spring, and named her Mochi.",
    "我家的猫叫什么名字来着？",
    "今天加班到十点，地铁上差点睡过站，到家只想躺着。",
    "下週三要去台北看牙醫",
    "ＦＵＬＬ width １２３, café,  two spaces\nand a new line",
    "哈哈哈哈 🐈 (´･ω･`) ok",
    "",
    "We walked along the river until the lamps came on. " * 30,
]
SYSTEM = "You are Nian, a warm friend. The user's cat is called Mochi."
QUESTIONS = [
    "What's my cat called, and how can I keep her busy while I am at work?",
    "I had a rough day. My manager moved the deadline to 9:30 tomorrow 😞",
    "What should I cook tonight?",
    "Tell me a short story about a lighthouse.",
    "Why is the sky blue?",
]
QUERIES = [TEXTS[0], TEXTS[2], "When do I see the dentist?", TEXTS[-1]]
RANDOM_IDS = np.random.default_rng(0).integers(0, 256, 200).tolist()


def rerank_with_transformers(work: Path) -> None:
    import torch
    import transformers as hf

    torch.set_grad_enabled(False)
    hf.logging.disable_progress_bar()
    tokenizer = hf.AutoTokenizer.from_pretrained(RERANKER)
    model = hf.AutoModelForSequenceClassification.from_pretrained(RERANKER)
    start, end = tokenizer.cls_token_id, tokenizer.sep_token_id

    def score(query: str, passage: str) -> float:
        asked, read = tokenizer(
            [query.strip(), passage.strip()], add_special_tokens=False
        ).input_ids
        return model(
            torch.tensor([[start, *asked[:48], end, end, *read[-110:], end]])
        ).logits.item()

    np.save(work / "scores.npy", [[score(query, text) for text in TEXTS] for query in QUERIES])


def answer_with_transformers(work: Path) -> None:
    import torch
    import transformers as hf

    torch.set_grad_enabled(False)
    torch.manual_seed(0)
    hf.logging.disable_progress_bar()
    saved = {}
    tokenizer, encoder = (
        hf.AutoTokenizer.from_pretrained(ENCODER),
        hf.AutoModel.from_pretrained(ENCODER),
    )
    inputs = [tokenizer(t, truncation=True, max_length=128, return_tensors="pt") for t in TEXTS]
    saved["vectors"] = torch.stack([encoder(**x).last_hidden_state[0].mean(0) for x in inputs])

    tokenizer = hf.AutoTokenizer.from_pretrained(SMOL)
    smol = hf.AutoModelForCausalLM.from_pretrained(SMOL, dtype=torch.float32)
    for number, question in enumerate(QUESTIONS):
        chat = [{"role": "system", "content": SYSTEM}, {"role": "user", "content": question}]
        prompt = tokenizer.apply_chat_template(
            chat, add_generation_prompt=True, return_tensors="pt"
        )
        saved[f"prompt{number}"] = prompt["input_ids"][0]
        saved[f"chat{number}"] = smol.generate(**prompt, max_new_tokens=60, do_sample=False)[0]

    config = hf.Qwen3Config(
        vocab_size=320,
        hidden_size=64,
        intermediate_size=96,
        num_hidden_layers=2,
        num_attention_heads=4,
        num_key_value_heads=2,
        head_dim=32,
        tie_word_embeddings=True,
        initializer_range=0.1,
        rope_parameters={"rope_type": "default", "rope_theta": 1_000_000},
    )
    qwen = hf.Qwen3ForCausalLM(config)
    for name, values in qwen.named_parameters():
        if "norm" in name:
            values.uniform_(0.5, 1.5)  # they start as ones, which would hide a mix-up
    qwen.to(torch.bfloat16).save_pretrained(work / "qwen")
    qwen = hf.AutoModelForCausalLM.from_pretrained(work / "qwen", dtype=torch.float32)
    saved["qwen"] = qwen(torch.tensor([RANDOM_IDS])).logits[0]
    np.savez(work / "reference.npz", **{name: each.numpy() for name, each in saved.items()})


def cosines(ours: np.ndarray, theirs: np.ndarray) -> np.ndarray:
    ours = ours.astype(float)
    return (ours * theirs).sum(1) / np.linalg.norm(ours, axis=1) / np.linalg.norm(theirs, axis=1)


def logits(folder: Path, batch: list[list[int]], compute: str = "int8") -> list[np.ndarray]:
    import ctranslate2

    model = ctranslate2.Generator(str(folder), compute_type=compute)
    return [np.array(model.forward_batch([ids]))[0] for ids in batch]


def compare_encoder(folder: Path, reference: dict[str, np.ndarray]) -> bool:
    from dianji.inference.encoder import Encoder

    found = cosines(Encoder(folder).encode(TEXTS), reference["vectors"])
    print(f"encoder: cosine {found.mean():.4f}, least {found.min():.4f}, on {len(TEXTS)} texts")
    return found.min() > 0.98


def compare_reranker(folder: Path, theirs: np.ndarray) -> bool:
    from dianji.inference.reranker import Reranker

    reranker = Reranker(folder)
    ours = np.array([reranker.score(query, TEXTS) for query in QUERIES])
    gaps, correlation = np.abs(ours - theirs), np.corrcoef(ours.flat, theirs.flat)[0, 1]
    print(
        f"reranker: correlation {correlation:.4f} on {gaps.size} pairs, logits differ by "
        f"{gaps.mean():.2f}, at most {gaps.max():.2f}; same best passage for "
        f"{(ours.argmax(1) == theirs.argmax(1)).sum()} of {len(QUERIES)} queries"
    )
    return correlation > 0.99 and gaps.mean() < 0.3


def compare_smol(folder: Path, reference: dict[str, np.ndarray]) -> bool:
    from dianji.inference.chat_format import ChatFormat

    template = ChatFormat(folder, "llama")
    prompts = [reference[f"prompt{number}"].tolist() for number in range(len(QUESTIONS))]
    chats = [reference[f"chat{number}"].tolist() for number in range(len(QUESTIONS))]
    same = prompts == [template.prompt(SYSTEM, [("user", question)]) for question in QUESTIONS]
    print(f"SmolLM2: prompts {'identical' if same else 'DIFFERENT'}")
    shares = []
    # The same int8 weights with float arithmetic tell a wrong conversion from mere rounding.
    for compute in ("int8", "float32"):
        hits = [
            scores[at - 1].argmax() == chat[at]
            for prompt, chat, scores in zip(
                prompts, chats, logits(folder, chats, compute), strict=True
            )
            for at in range(len(prompt), len(chat))
        ]
        shares.append(np.mean(hits))
        print(f"SmolLM2, {compute} arithmetic: same next token {shares[-1]:.1%} of {len(hits)}")
    return same and min(shares) > 0.75


def compare_qwen(work: Path, reference: dict[str, np.ndarray]) -> bool:
    from dianji.inference.catalog import CHAT_MODELS, CONFIG, TOKENIZER
    from dianji.inference.conversion import convert
    from tests.support.local_models import tiny_files

    model, originals = CHAT_MODELS["zh"], work / "qwen"
    (originals / TOKENIZER).write_bytes(tiny_files(model)[TOKENIZER])
    new = json.loads((originals / CONFIG).read_bytes())
    old = {key: value for key, value in new.items() if key != "rope_parameters"}
    configs = {
        "rope_parameters": new,
        "rope_theta": old | {"rope_theta": 1_000_000, "rope_scaling": None},
        "a wrong theta, as a control": old | {"rope_theta": 10_000},
    }
    agreed = []
    for name, config in configs.items():
        (originals / CONFIG).write_text(json.dumps(config))
        convert(model, originals, work / name)
        [scores] = logits(work / name, [RANDOM_IDS])
        least = cosines(scores, reference["qwen"]).min()
        same = (scores.argmax(1) == reference["qwen"].argmax(1)).mean()
        print(f"tiny Qwen3, {name}: least cosine of logits {least:.4f}, same next token {same:.1%}")
        agreed.append(least > 0.99)
    return agreed == [True, True, False]


def measure(encoder_folder: Path, chat_folder: Path) -> None:
    import psutil

    from dianji.inference.chat_model import ChatModel
    from dianji.inference.encoder import Encoder

    def resident() -> float:
        return psutil.Process().memory_info().rss / 1e6

    before, encoder = resident(), Encoder(encoder_folder)
    loaded, times = resident() - before, []
    for _ in range(200):
        start = time.perf_counter()
        encoder.encode([TEXTS[2]])
        times.append(time.perf_counter() - start)
    start = time.perf_counter()
    for batch in range(32):
        encoder.encode([f"{TEXTS[number % 5]} {batch}" for number in range(64)])
    print(
        f"encoder: {statistics.median(times) * 1000:.1f} ms a query, "
        f"{32 * 64 / (time.perf_counter() - start):.0f} short texts a second, "
        f"{loaded:.0f} MB loaded, {resident() - before:.0f} MB after 2,048 texts"
    )
    before, chat = resident(), ChatModel(chat_folder)
    system, start = TEXTS[-1], time.perf_counter()
    pieces = chat.generate(system, [("user", QUESTIONS[3])], max_tokens=80, temperature=0)
    arrivals = [time.perf_counter() - start for _ in pieces]
    print(
        f"SmolLM2: first piece after {arrivals[0]:.1f} s ({chat.count(system)} tokens to read), "
        f"then {(len(arrivals) - 1) / (arrivals[-1] - arrivals[0]):.0f} a second, "
        f"{resident() - before:.0f} MB"
    )


def reference_python() -> Path:
    home = Path(tempfile.mkdtemp(prefix="dianji-transformers-"))
    python = home / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    venv.create(home, with_pip=True)
    subprocess.run(
        [python, "-m", "pip", "install", "-q", "torch==2.13.0", "transformers"], check=True
    )
    print(f"Next time, pass --reference {python}")
    return python


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--reference", type=Path, help="a Python with torch and transformers")
    parser.add_argument("--costs-only", action="store_true", help="only speed and memory")
    parser.add_argument("--reranker-only", action="store_true", help="only compare the reranker")
    parser.add_argument("--answer-into", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.answer_into:
        rerank_with_transformers(options.answer_into)
        if not options.reranker_only:
            answer_with_transformers(options.answer_into)
        return

    from dianji.inference import catalog
    from dianji.inference.store import ModelStore, Source, default_cache

    def ready(model: catalog.LocalModel) -> Path:
        with closing(ModelStore(default_cache())) as store:
            store.start([model], Source())
            folder = store.wait([model], None)
            return folder or sys.exit(f"{model.name}: {store.progress(model).problem}")

    if not options.reranker_only:
        encoder, smol = ready(catalog.ENCODER), ready(catalog.CHAT_MODELS["en"])
        measure(encoder, smol)
    if options.costs_only:
        return
    reranker = ready(catalog.RERANKER)
    with tempfile.TemporaryDirectory() as name:
        work, python = Path(name), options.reference or reference_python()
        subprocess.run([python, "-P", __file__, *sys.argv[1:], "--answer-into", work], check=True)
        agreed = [compare_reranker(reranker, np.load(work / "scores.npy"))]
        if not options.reranker_only:
            with np.load(work / "reference.npz") as file:
                reference = dict(file)
            agreed += [
                compare_encoder(encoder, reference),
                compare_smol(smol, reference),
                compare_qwen(work, reference),
            ]
    if not all(agreed):
        sys.exit("A converted model disagrees with Transformers.")


if __name__ == "__main__":
    main()
