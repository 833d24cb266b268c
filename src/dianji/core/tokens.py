"""What a text costs in a prompt, as far as can be told without the model's tokenizer."""

BYTES_PER_TOKEN = 4
FRAMING_TOKENS = 4  # a chat template's own marks around each message


def tokens(text: str) -> int:
    return -(-len(text.encode()) // BYTES_PER_TOKEN) + FRAMING_TOKENS
