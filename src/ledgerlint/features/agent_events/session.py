"""What an agent's session has been told. It is kept in the cache, so losing it only repeats a message."""

from ledgerlint.repo.cache import Cache, folder_of
from ledgerlint.repo.disk import digest_of
from ledgerlint.repo.git import Git

# All sessions share one file, or they would push the history out of the cache.
_KEY = ("agent sessions",)
_MOST_SESSIONS = 16
_MOST_ITEMS = 2000


class Session:
    """It holds only digests and its first commit, so no text of a note or of the code is stored."""

    def __init__(self, git: Git, name: str, fresh: bool = False) -> None:
        """A `fresh` session forgets what it was told before."""
        self._cache, self._name, self._fresh = Cache(folder_of(git)), digest_of(name), fresh
        self._known = set() if fresh else set(self._stored().get(self._name, ()))
        self._git = git
        started = next((item for item in self._known if item.startswith("@")), None)
        self._added = [] if started else [f"@{git.head}"]
        self.first_commit = (started or self._added[0])[1:]

    def own_base(self) -> str | None:
        """The commit that the session started on, or the last one that it pulled or switched to."""
        moves = (self._git.ask("reflog", "-50", "--format=%H %gs") or "").split("\n")
        for commit, _, action in (move.partition(" ") for move in moves):
            if commit == self.first_commit or not action.startswith("commit"):
                return commit or None
        return None

    def is_new(self, *item: object) -> bool:
        """Whether the session meets this for the first time. From now on it is known."""
        digest = digest_of(item)[:12]
        if digest in self._known:
            return False
        self._known.add(digest)
        self._added.append(digest)
        return True

    def save(self) -> None:
        if self._added or self._fresh:
            sessions = self._stored()  # Read again, as hooks run side by side.
            earlier = sessions.pop(self._name, [])
            sessions[self._name] = [*([] if self._fresh else earlier), *self._added][-_MOST_ITEMS:]
            self._cache.store(_KEY, dict(list(sessions.items())[-_MOST_SESSIONS:]))

    def _stored(self) -> dict[str, list[str]]:
        return self._cache.load(_KEY) or {}
