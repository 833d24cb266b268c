"""Numbers and vague amounts, in digits, English words and Chinese numerals."""

from dianji.recall.dates.days import COUPLE, FEW, Amount
from dianji.recall.dates.rules import any_of

_SMALL = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {word: value for value, word in enumerate(_SMALL.split(), 1)} | {
    word: 10 * value for value, word in enumerate(_TENS.split(), 2)
}
_VAGUE: dict[str, Amount] = {
    "a": (1, 1),
    "half a": (0.5, 0.5),
    "several": (3, 7),
    **dict.fromkeys(("a few", "few"), FEW),
    **dict.fromkeys(("a couple of", "a couple", "couple of", "couple"), COUPLE),
}
_DIGITS = {digit: value for value, digit in enumerate("零一二三四五六七八九")} | {"〇": 0, "两": 2}

_NUMBER = (
    rf"(?:\d{{1,4}}(?:\.\d)?|{any_of(_TENS.split())}(?:[ -]{any_of(_SMALL.split()[:9])})?"
    rf"|{any_of(_SMALL.split())})"
)
ENGLISH_AMOUNT = rf"(?:(?<!\d[.,]){_NUMBER}(?:(?: or | to |-){_NUMBER})?|{any_of(_VAGUE)})"
CHINESE_AMOUNT = r"(?:\d{1,4}(?:\.\d)?|[一二两三四五六七八九十几][零一二三四五六七八九十百几]{0,4})"


def english_amount(text: str) -> Amount:
    if text in _VAGUE:
        return _VAGUE[text]
    values: list[float] = []
    previous = ""
    for word in text.replace("-", " ").split():
        if _WORDS.get(previous, 0) >= 20 and _WORDS.get(word, 10) < 10:
            values[-1] += _WORDS[word]
        elif word not in ("or", "to"):
            values.append(_WORDS.get(word) or float(word))
        previous = word
    return min(values), max(values)


def chinese_number(text: str) -> int:
    """Reads 23, 二十三 and 二〇二三."""
    if text.isascii():
        return int(text)
    total = pending = 0
    for character in text.replace("廿", "二十"):
        if character in "十百":
            total += (pending or 1) * (10 if character == "十" else 100)
            pending = 0
        elif character in _DIGITS:
            pending = pending * 10 + _DIGITS[character]
        else:
            raise ValueError("not a number")
    return total + pending


def chinese_amount(text: str) -> Amount:
    if text.isascii():
        return float(text), float(text)
    if text == "几":
        return FEW
    if "几" in text:
        return chinese_number(text.replace("几", "二")), chinese_number(text.replace("几", "九"))
    # Neighbouring digits are a range: 两三, 十五六, 三四十.
    for at in range(len(text) - 1):
        if _DIGITS.get(text[at]) and _DIGITS.get(text[at + 1]):
            low, high = text[: at + 1] + text[at + 2 :], text[:at] + text[at + 1 :]
            return chinese_number(low), chinese_number(high)
    return chinese_number(text), chinese_number(text)
