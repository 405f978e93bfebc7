"""The files that the editor has open, and when each is checked.

A keystroke gets a quick check of the text alone. Opening, saving and a pause in typing get a full one, which looks at
the disk, git and history. That runs in a thread of its own, so that no keystroke waits for it.
"""

import asyncio
import json
from collections.abc import Callable, Mapping
from concurrent.futures import Executor, ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from lsprotocol import types
from pygls.exceptions import JsonRpcParseError
from pygls.lsp.server import LanguageServer

from ledgerlint import __version__
from ledgerlint.features.editor.checks import Checked, check_afresh, check_again
from ledgerlint.markdown.printable import printable
from ledgerlint.repo.repository import Repository
from ledgerlint.secrets.masking import masking
from ledgerlint.servers.errors import explained
from ledgerlint.servers.lsp.answers import Answers
from ledgerlint.servers.lsp.protocol import AnsweringProtocol

T = TypeVar("T")
Parts = TypeVarTuple("Parts")
_PAUSE_SECONDS = 1.0


class Session(LanguageServer):
    protocol: AnsweringProtocol

    def __init__(self) -> None:
        # The whole text comes with each change: a check reads all of it anyway, and it cannot get out of step.
        super().__init__("ledgerlint", __version__, types.TextDocumentSyncKind.Full, protocol_cls=AnsweringProtocol)
        self.files: dict[str, OpenFile] = {}
        self.was_shut_down = False
        self.slow = ThreadPoolExecutor(1)
        self.quick = ThreadPoolExecutor(1)
        """This thread alone touches a check once it is done."""

    def report_server_error(self, error: Exception, source: object) -> None:
        """pygls would show the error's text, which may quote a ledger."""
        if isinstance(error, json.JSONDecodeError | UnicodeDecodeError | RecursionError):
            self.protocol.refuse(None, JsonRpcParseError())


class Failed(Exception):
    """A check could not run. The message is fit to show."""


class OpenFile:
    def __init__(self, session: Session, path: str, file: types.TextDocumentItem) -> None:
        self.path, self.file = path, file
        self.problem = ""
        """Why the last check could not run."""
        self._session = session
        self._checked: Checked | None = None
        self._turn = asyncio.Lock()
        self._typing = asyncio.ensure_future(self._first_check())
        self._refreshing = asyncio.ensure_future(self._full_check(after=0))

    def changed(self, file: types.TextDocumentItem) -> None:
        self.file = file
        if self._typing.done():
            self._typing = asyncio.ensure_future(self._publish())
        self.refresh(after=_PAUSE_SECONDS)

    def refresh(self, after: float = 0) -> None:
        self._refreshing.cancel()
        self._refreshing = asyncio.ensure_future(self._full_check(after))

    def close(self) -> None:
        self._typing.cancel()
        self._refreshing.cancel()

    async def ask(self, question: Callable[[Answers], T]) -> T | None:
        """The answer for the text as it is now. None if it is no ledger's, or cannot be checked."""
        async with self._turn:
            if self._checked is None:
                return None
            found = await self._run(self._session.quick, _answer, self._session, self._checked, self.file, question)
            self._checked, answer = found or (self._checked, None)
            return answer

    async def _publish(self) -> None:
        """Keystrokes that come during a check are answered together by the next."""
        file = None
        while file is not self.file:
            file = self.file
            diagnostics = await self.ask(Answers.diagnostics)
        params = types.PublishDiagnosticsParams(file.uri, diagnostics or [], file.version)
        self._session.text_document_publish_diagnostics(params)

    async def _first_check(self) -> None:
        """History can take seconds in a new clone, and the other findings should not wait for it."""
        async with self._turn:
            self._checked = await self._check_afresh(self._session.quick, with_history=False)
        await self._publish()

    async def _full_check(self, after: float) -> None:
        await asyncio.sleep(after)
        await asyncio.wait([self._typing])
        checked = await self._check_afresh(self._session.slow, with_history=True)
        async with self._turn:
            self._checked = checked
        await self._publish()

    async def _check_afresh(self, lane: Executor, with_history: bool) -> Checked | None:
        texts = {each.path: each.file.text for each in (*self._session.files.values(), self)}
        checked = await self._run(lane, _look, self._session.workspace.root_path, self.path, texts, with_history)
        if checked is not None:
            self.problem = ""
        return checked

    async def _run(self, lane: Executor, work: Callable[[*Parts], T], *arguments: *Parts) -> T | None:
        """Bad settings stop the check of every file, at every pause. They are reported once, until they are mended."""
        try:
            return await asyncio.get_running_loop().run_in_executor(lane, work, *arguments)
        except Failed as failed:
            if all(each.problem != str(failed) for each in self._session.files.values()):
                message = f"ledgerlint: {printable(str(failed))}"
                self._session.window_show_message(types.ShowMessageParams(types.MessageType.Error, message))
            self.problem = str(failed)
            return None


@masking()
def _look(folder: str | None, path: str, texts: Mapping[str, str], with_history: bool) -> Checked | None:
    try:
        with Repository([path], folder) as repository:
            return check_afresh(repository, texts[path], texts, with_history)
    except Exception as error:
        raise Failed(explained(error)) from None


def _answer(
    session: Session, checked: Checked, file: types.TextDocumentItem, question: Callable[[Answers], T]
) -> tuple[Checked, T]:
    try:
        checked = checked if checked.text == file.text else check_again(checked, file.text)
        return checked, question(Answers(checked, file, session))
    except Exception as error:
        raise Failed(checked.workspace.secrets.mask.hide(explained(error))) from None
    finally:
        if checked.workspace.git is not None:
            checked.workspace.git.close()
