"""pygls, made to answer a message that it cannot read. By itself it would leave the client waiting."""

from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams, JsonRpcInvalidRequest, JsonRpcMethodNotFound
from pygls.protocol import LanguageServerProtocol


class AnsweringProtocol(LanguageServerProtocol):
    def structure_message(self, data: dict[str, Any]) -> Any:
        """This is called for each JSON object of a message. What it cannot read, it leaves as it is."""
        try:
            return super().structure_message(data)
        except JsonRpcException:
            return data

    def handle_message(self, message: Any) -> None:
        if getattr(message, "jsonrpc", None) == self.VERSION:
            super().handle_message(message)
            return
        fields = message if isinstance(message, dict) else {}
        method, request = fields.get("method"), fields.get("id")
        if not isinstance(method, str):
            self.refuse(request, JsonRpcInvalidRequest())
        elif request is not None:  # A notification gets no answer.
            is_known = method in types.METHOD_TO_TYPES
            self.refuse(request, JsonRpcInvalidParams() if is_known else JsonRpcMethodNotFound())

    def refuse(self, request: object, error: JsonRpcException) -> None:
        """`request` is the id to answer, if the message has one."""
        known = request if isinstance(request, str | int) else None
        self._send_data({"jsonrpc": self.VERSION, "id": known, "error": {"code": error.code, "message": error.message}})
