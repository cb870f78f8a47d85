"""Tokens and recovery codes, and the hashes that are stored in their place."""

import hashlib
import hmac
import re
import secrets
import string
import threading
import unicodedata

from levelgen.server.scoreboard.refusal import Refusal

CODE_SIGNS = string.ascii_uppercase + string.digits
CODE_LENGTH = 4
SALT_BYTES = 16
# Each hash of a code takes 16 MB, so a burst of requests waits its turn.
_hashing = threading.Semaphore(4)


def new_token() -> str:
    return secrets.token_urlsafe(32)


def token_hash(token: str) -> bytes:
    """A quick hash will do: 256 random bits cannot be searched."""
    return hashlib.sha256(token.encode()).digest()


def new_code() -> str:
    return "".join(secrets.choice(CODE_SIGNS) for _ in range(CODE_LENGTH))


def checked_code(given: object) -> str:
    """Takes a code as people type it: in either case, with spaces, on a Turkish keyboard."""
    text = unicodedata.normalize("NFKC", given) if isinstance(given, str) else ""
    code = "".join(text.split()).replace("İ", "I").upper()
    if not re.fullmatch(f"[{CODE_SIGNS}]{{{CODE_LENGTH}}}", code):
        raise Refusal(400, "bad_code", f"code must be {CODE_LENGTH} of A-Z and 0-9.")
    return code


def code_hash(code: str, salt: bytes | None = None) -> bytes:
    """The salt, then a slow hash: there are only 1.7 million codes."""
    salt = salt or secrets.token_bytes(SALT_BYTES)
    with _hashing:
        return salt + hashlib.scrypt(code.encode(), salt=salt, n=2**14, r=8, p=1, dklen=32)


def code_matches(code: str, stored: bytes) -> bool:
    return hmac.compare_digest(code_hash(code, stored[:SALT_BYTES]), stored)
