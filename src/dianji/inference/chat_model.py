"""A small chat model that runs on this computer's processor."""

import os
from collections.abc import Generator, Sequence
from pathlib import Path

from dianji.inference import heap
from dianji.inference.chat_format import END, END_OF_TEXT, ChatFormat, Turn
from dianji.inference.folders import read_label

_TEMPERATURE = 0.3  # any warmer, and models this small stray from the facts in their prompt


class ChatModel:
    def __init__(self, folder: Path) -> None:
        import ctranslate2

        self._format = ChatFormat(folder, read_label(folder).architecture)
        self._model = ctranslate2.Generator(
            str(folder), compute_type="int8", intra_threads=min(4, os.cpu_count() or 1)
        )
        added = [token.content for token in self._format.tokenizer.added_tokens.values()]
        self._never = [[token] for token in added if token not in (END, END_OF_TEXT)]

    def count(self, text: str) -> int:
        return len(self._format.encode(text))

    def generate(
        self,
        system: str,
        turns: Sequence[Turn],
        *,
        max_tokens: int = 160,
        temperature: float | None = None,
    ) -> Generator[str, None, None]:
        """Yield the answer in pieces of whole characters. Closing it stops the decoding."""
        tokenizer = self._format.tokenizer
        heat = _TEMPERATURE if temperature is None else temperature
        steps = self._model.generate_tokens(
            tokenizer.decode_tokens(self._format.prompt(system, turns)),
            max_length=max_tokens,
            min_length=1,
            sampling_topk=20 if heat > 0 else 1,
            sampling_topp=0.9,
            sampling_temperature=heat if heat > 0 else 1,
            repetition_penalty=1.1,
            suppress_sequences=self._never,
            end_token=[END, END_OF_TEXT],
        )
        stream = tokenizer.decode_stream(skip_special_tokens=True)
        try:
            for step in steps:
                if piece := stream.step(step.token_id):
                    yield piece
        finally:
            steps.close()
            heap.trim()  # reading a prompt takes hundreds of megabytes
