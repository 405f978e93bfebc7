"""The language server: which message goes where."""

import gc
import logging
import os
import sys
from collections.abc import Awaitable, Callable
from typing import Any

from lsprotocol import types
from pygls.uris import to_fs_path

from ledgerlint.servers.lsp.answers import FIX_ALL, Answers
from ledgerlint.servers.lsp.session import OpenFile, Session


def _opened(ls: Session, params: types.DidOpenTextDocumentParams) -> None:
    file = params.text_document
    if earlier := ls.files.pop(file.uri, None):
        earlier.close()
    if path := to_fs_path(file.uri):
        ls.files[file.uri] = OpenFile(ls, path, file)


def _changed(ls: Session, params: types.DidChangeTextDocumentParams) -> None:
    if (known := ls.files.get(params.text_document.uri)) and params.content_changes:
        text = params.content_changes[-1].text
        file = params.text_document
        known.changed(types.TextDocumentItem(file.uri, known.file.language_id, file.version, text))


def _saved(ls: Session, params: object) -> None:
    """Any file may bear on any other: the settings, a link's target, a topic on its index."""
    for each in ls.files.values():
        each.refresh()


def _closed(ls: Session, params: types.DidCloseTextDocumentParams) -> None:
    if known := ls.files.pop(params.text_document.uri, None):
        known.close()
        ls.text_document_publish_diagnostics(types.PublishDiagnosticsParams(params.text_document.uri, []))


def _shut_down(ls: Session, params: None) -> None:
    ls.was_shut_down = True
    for each in ls.files.values():
        each.close()


def _asking(question: Callable[[Answers, Any], object]) -> Callable[[Session, Any], Awaitable[object]]:
    """The handler that puts a request to the file that it names."""

    async def handler(ls: Session, params: Any) -> object:
        known = ls.files.get(params.text_document.uri)
        return await known.ask(lambda answers: question(answers, params)) if known else None

    return handler


def serve() -> int:
    """Answer until the editor says `exit`, or standard input ends. Returns the exit code that the protocol asks for."""
    if not os.environ.get("LEDGERLINT_DEBUG"):
        logging.getLogger("pygls").setLevel(logging.CRITICAL)  # Its log quotes whole messages.
    gc.set_threshold(5_000)  # `cli` collects rarely, which suits one run. Here each keystroke leaves a parse behind.
    server = Session()
    server.feature(types.TEXT_DOCUMENT_DID_OPEN)(_opened)
    server.feature(types.TEXT_DOCUMENT_DID_CHANGE)(_changed)
    server.feature(types.TEXT_DOCUMENT_DID_SAVE)(_saved)
    server.feature(types.TEXT_DOCUMENT_DID_CLOSE)(_closed)
    server.feature(types.SHUTDOWN)(_shut_down)
    server.feature(types.TEXT_DOCUMENT_HOVER)(_asking(Answers.hover))
    kinds = types.CodeActionOptions(code_action_kinds=[types.CodeActionKind.QuickFix, FIX_ALL])
    server.feature(types.TEXT_DOCUMENT_CODE_ACTION, kinds)(_asking(Answers.code_actions))
    # The protocol gets a descriptor of its own, so that what a plug-in prints goes to standard error.
    wire = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    server.start_io(sys.stdin.buffer, wire)
    return 0 if server.was_shut_down else 1
