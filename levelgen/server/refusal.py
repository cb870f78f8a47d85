"""A request that the server will not carry out."""

import math


class Refusal(Exception):
    """`error` and `rule` are for programs and never change; the text is for people."""

    def __init__(
        self,
        status: int,
        error: str,
        message: str,
        headers: dict[str, str] | None = None,
        rule: str | None = None,
    ) -> None:
        super().__init__(message)
        self.status = status
        self.error = error
        self.rule = rule
        self.headers = headers or {}


def too_many(what: str, wait_seconds: float) -> Refusal:
    wait = max(1, math.ceil(wait_seconds))
    message = f"Too many {what}. Try again in {wait} s."
    return Refusal(429, "too_many", message, {"Retry-After": str(wait)})
