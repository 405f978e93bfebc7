"""Answers that are kept from run to run, for as long as what they rest on stays the same."""

from functools import cached_property
from typing import Any

from ledgerlint.repo.cache import Cache
from ledgerlint.repo.disk import digest_of

_KEY = ("claims",)
_DIGITS = 16


class Memo:
    """Only the digest of a question is stored, so it may hold any text."""

    def __init__(self, cache: Cache | None, state: str) -> None:
        self._cache, self._state, self._is_changed = cache, digest_of(state), False

    @cached_property
    def _answers(self) -> dict[str, Any]:
        state, answers = (self._cache and self._cache.load(_KEY)) or ("", {})
        return dict(answers) if state == self._state else {}

    def get(self, question: object) -> Any:
        return self._answers.get(digest_of(question)[:_DIGITS])

    def put(self, question: object, answer: object) -> None:
        self._answers[digest_of(question)[:_DIGITS]], self._is_changed = answer, True

    def save(self) -> None:
        if self._cache and self._is_changed:
            self._cache.store(_KEY, [self._state, self._answers])
            self._is_changed = False
