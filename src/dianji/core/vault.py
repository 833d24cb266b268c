"""Encrypts secrets at rest, with the key in the data folder."""

import base64
import os
import tempfile
from pathlib import Path

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from filelock import FileLock

from dianji.core.errors import Unavailable

KEY_BYTES = 32
NONCE_BYTES = 12


class Vault:
    def __init__(self, folder: Path) -> None:
        path = folder / "secret.key"
        with FileLock(folder / "secret.lock", mode=0o600):
            if not path.exists():
                _write_key(path)
        key = path.read_bytes()
        if len(key) != KEY_BYTES:
            detail = f"{path} is damaged. Restore it, or delete it and enter model keys again."
            raise Unavailable("secret_key", detail)
        self._cipher = AESGCM(key)

    def seal(self, secret: str, *, purpose: str) -> str:
        """The result opens only for the same `purpose`, so it cannot be moved to another row."""
        nonce = os.urandom(NONCE_BYTES)
        sealed = nonce + self._cipher.encrypt(nonce, secret.encode(), purpose.encode())
        return base64.b64encode(sealed).decode()

    def unseal(self, sealed: str, *, purpose: str) -> str | None:
        """None when it was sealed with another key, or for another purpose."""
        raw = base64.b64decode(sealed)
        try:
            secret = self._cipher.decrypt(raw[:NONCE_BYTES], raw[NONCE_BYTES:], purpose.encode())
        except InvalidTag:
            return None
        return secret.decode()


def _write_key(path: Path) -> None:
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
        file.write(os.urandom(KEY_BYTES))
        file.flush()
        os.fsync(file.fileno())
    Path(file.name).replace(path)
