"""The least of an MCP client and of a language client, so that what is timed is the server."""

import json
import subprocess
import time
from itertools import count
from pathlib import Path
from typing import Any, Self

import psutil

from benches import peers
from benches.measure import MEGABYTE

Message = dict[str, Any]


class _Client:
    def __init__(self, project: Path, flags: list[str], hello: Message, ready: str) -> None:
        self.started = time.perf_counter()
        self._process = subprocess.Popen(
            [*peers.twinspot_with_presets(), *flags],
            cwd=project,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        assert self._process.stdin and self._process.stdout
        self._input, self._output = self._process.stdin, self._process.stdout
        self._ids = count(1)
        self.request("initialize", {"capabilities": {}, **hello})
        self.handshake_seconds = time.perf_counter() - self.started
        self.send(ready, {})

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.communicate()

    def send(self, method: str, params: Message, **more: object) -> None:
        message = {"jsonrpc": "2.0", "method": method, "params": params, **more}
        self._input.write(self._frame(json.dumps(message).encode()))
        self._input.flush()

    def request(self, method: str, params: Message) -> Any:
        self.send(method, params, id=(number := next(self._ids)))
        while (reply := self._receive()).get("id") != number:
            pass
        return reply["result"]

    def megabytes(self) -> float:
        return psutil.Process(self._process.pid).memory_info().rss / MEGABYTE

    def cpu_seconds(self) -> float:
        times = psutil.Process(self._process.pid).cpu_times()
        return times.user + times.system

    def _frame(self, body: bytes) -> bytes:
        raise NotImplementedError

    def _receive(self) -> Any:
        raise NotImplementedError


class McpClient(_Client):
    def __init__(self, project: Path, flags: list[str]) -> None:
        hello = {"protocolVersion": "2025-11-25", "clientInfo": {"name": "benchmark", "version": "1"}}
        super().__init__(project, ["--mcp", *flags], hello, "notifications/initialized")

    def call(self, tool: str, **arguments: object) -> Any:
        result = self.request("tools/call", {"name": tool, "arguments": arguments})
        if result["isError"]:
            raise SystemExit(f"{tool} failed: {result['content']}")
        return result["structuredContent"]

    def _frame(self, body: bytes) -> bytes:
        return body + b"\n"

    def _receive(self) -> Any:
        return json.loads(self._output.readline())


class LanguageClient(_Client):
    def __init__(self, project: Path, flags: list[str]) -> None:
        self._versions: dict[str, int] = {}
        super().__init__(project, ["--lsp", *flags], {"rootUri": project.as_uri()}, "initialized")

    def type(self, path: Path, text: str) -> Any:
        """Opens or changes a buffer, and waits for the diagnostics of that version."""
        uri = path.as_uri()
        version = self._versions[uri] = self._versions.get(uri, 0) + 1
        document = {"uri": uri, "version": version}
        if version == 1:
            self.send("textDocument/didOpen", {"textDocument": document | {"languageId": "", "text": text}})
        else:
            self.send(
                "textDocument/didChange", {"textDocument": document, "contentChanges": [{"text": text}]}
            )
        while (published := self.next_diagnostics(path)).get("version") != version:
            pass
        return published["diagnostics"]

    def next_diagnostics(self, path: Path) -> Any:
        while (params := self._receive().get("params", {})).get("uri") != path.as_uri():
            pass
        return params

    def _frame(self, body: bytes) -> bytes:
        return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)

    def _receive(self) -> Any:
        length = int(self._output.readline().partition(b":")[2])
        while self._output.readline().strip():
            pass
        return json.loads(self._output.read(length))
