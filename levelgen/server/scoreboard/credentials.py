"""Tokens and recovery codes, and the hashes that are stored in their place."""

import base64
import hashlib
import hmac
import re
import secrets
import threading
import unicodedata

from levelgen.server.refusal import Refusal

# Without 0, O, 1 and I, which people mistake for each other. Older codes have them, and still work.
CODE_SIGNS = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"
CODE_LENGTH = 4
SALT_BYTES = 16
SECRET = re.compile(r"[A-Za-z0-9_-]{32,128}")
# Each hash of a code takes 16 MB, so a burst of requests waits its turn.
_hashing = threading.Semaphore(4)


def new_token() -> str:
    return secrets.token_urlsafe(32)


def token_hash(token: str) -> bytes:
    """A quick hash will do: 256 random bits cannot be searched."""
    return hashlib.sha256(token.encode()).digest()


def checked_secret(given: object) -> str:
    if not (isinstance(given, str) and SECRET.fullmatch(given)):
        raise Refusal(400, "bad_body", "secret must be 32 to 128 of A-Z, a-z, 0-9, - and _.")
    return given


def first_token_and_code(secret: str, name_key: str) -> tuple[str, str]:
    """The same for the same request, so a lost reply can be given again though neither is kept."""
    digest = hmac.digest(secret.encode(), name_key.encode(), "sha512")
    token = base64.urlsafe_b64encode(digest[:32]).decode().rstrip("=")
    return token, "".join(CODE_SIGNS[byte % len(CODE_SIGNS)] for byte in digest[-CODE_LENGTH:])


def checked_code(given: object) -> str:
    """Takes a code as people type it: in either case, with spaces, on a Turkish keyboard."""
    text = unicodedata.normalize("NFKC", given) if isinstance(given, str) else ""
    code = "".join(text.split()).replace("İ", "I").upper()
    if not re.fullmatch(f"[A-Z0-9]{{{CODE_LENGTH}}}", code):
        raise Refusal(400, "bad_code", f"code must be {CODE_LENGTH} of A-Z and 0-9.")
    return code


def code_hash(code: str, salt: bytes | None = None) -> bytes:
    """The salt, then a slow hash: there are only a million codes."""
    salt = salt or secrets.token_bytes(SALT_BYTES)
    with _hashing:
        return salt + hashlib.scrypt(code.encode(), salt=salt, n=2**14, r=8, p=1, dklen=32)


def code_matches(code: str, stored: bytes) -> bool:
    return hmac.compare_digest(code_hash(code, stored[:SALT_BYTES]), stored)
