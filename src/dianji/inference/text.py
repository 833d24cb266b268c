"""Making any string fit for a tokenizer."""


def well_formed(text: str) -> str:
    """JSON can carry half of a surrogate pair, which has no UTF-8 form."""
    return text.encode(errors="replace").decode()
