"""The services' answers about one text of a file, in the protocol's terms."""

from collections.abc import Sequence

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from ledgerlint.features.editor import actions
from ledgerlint.features.editor.checks import Checked
from ledgerlint.features.editor.hover import pages_at
from ledgerlint.markdown.plain import excerpt
from ledgerlint.markdown.printable import printable
from ledgerlint.model import ERROR, Finding
from ledgerlint.output.text import advice
from ledgerlint.servers.lsp.positions import Positions

FIX_ALL = "source.fixAll.ledgerlint"
_LONGEST_TITLE = 100


class Answers:
    def __init__(self, checked: Checked, file: types.TextDocumentItem, server: LanguageServer) -> None:
        """`checked` is the check of that very `file`."""
        self._checked, self._file = checked, file
        self._client = server.client_capabilities
        self._positions = Positions(file.text, checked.document, server.workspace.position_codec)

    def diagnostics(self) -> list[types.Diagnostic]:
        return [self._diagnostic(finding) for finding in self._checked.findings]

    def hover(self, params: types.HoverParams) -> types.Hover | None:
        pages = pages_at(self._checked, self._positions.offset(params.position))
        able = self._client.text_document
        as_markdown = able and able.hover and types.MarkupKind.Markdown in (able.hover.content_format or ())
        kind = types.MarkupKind.Markdown if as_markdown else types.MarkupKind.PlainText
        return types.Hover(types.MarkupContent(kind, "\n---\n\n".join(pages))) if pages else None

    def code_actions(self, params: types.CodeActionParams) -> list[types.CodeAction]:
        only, found = params.context.only, []
        if _is_wanted(types.CodeActionKind.QuickFix, only):
            start, end = sorted(map(self._positions.offset, (params.range.start, params.range.end)))
            for action in actions.quick_fixes(self._checked, start, end):
                found.append(self._code_action(action, types.CodeActionKind.QuickFix))
        # An editor asks at each move of the cursor whether to show a hint, and fixing all takes several checks.
        is_for_a_hint = not only and params.context.trigger_kind == types.CodeActionTriggerKind.Automatic
        if _is_wanted(FIX_ALL, only) and not is_for_a_hint and (everything := actions.fix_all(self._checked)):
            found.append(self._code_action(everything, FIX_ALL))
        return found

    def _code_action(self, action: actions.Action, kind: str) -> types.CodeAction:
        edits, uri = [self._positions.text_edit(edit) for edit in action.edits], self._file.uri
        able = self._client.workspace
        if able and able.workspace_edit and able.workspace_edit.document_changes:
            # The editor refuses these edits if the text has changed since.
            file = types.OptionalVersionedTextDocumentIdentifier(uri=uri, version=self._file.version)
            edit = types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(file, edits)])
        else:
            edit = types.WorkspaceEdit(changes={uri: edits})
        return types.CodeAction(
            title=excerpt(self._shown(action.title), "", _LONGEST_TITLE),
            kind=kind,
            diagnostics=[self._diagnostic(action.finding)] if action.finding else None,
            is_preferred=action.is_preferred or None,
            edit=edit,
        )

    def _diagnostic(self, finding: Finding) -> types.Diagnostic:
        return types.Diagnostic(
            range=self._positions.range_of(finding),
            message="\n".join(self._shown(part) for part in (finding.message, advice(finding)) if part),
            severity=types.DiagnosticSeverity.Error if finding.severity == ERROR else types.DiagnosticSeverity.Warning,
            code=finding.rule,
            source="ledgerlint",
        )

    def _shown(self, text: str) -> str:
        return printable(self._checked.workspace.secrets.mask.hide(text, self._checked.path))


def _is_wanted(kind: str, only: Sequence[str] | None) -> bool:
    """Kinds nest: asking for `source.fixAll` or `source` asks for ours too."""
    return not only or any(kind == asked or kind.startswith(f"{asked}.") for asked in only)
