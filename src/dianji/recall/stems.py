"""English stems."""

import threading

import Stemmer

_stemmers = threading.local()


def stems(words: list[str]) -> list[str]:
    if not hasattr(_stemmers, "english"):
        # A stemmer cannot be shared between threads, and its cache would keep erased words.
        _stemmers.english = Stemmer.Stemmer("english", 0)
    return list(_stemmers.english.stemWords(words))
