"""Drives both servers as subprocesses, with their SDKs' clients."""

import asyncio
import inspect
import os
import sys
from contextlib import asynccontextmanager

import pytest
from lsprotocol import types
from mcp import Client, StdioServerParameters
from pygls.lsp.client import LanguageClient

PATIENCE_SECONDS = 60


@pytest.fixture
def anyio_backend():
    return "asyncio"


async def until(ask, expected):
    """Asks until the answer is the expected one, as it must be soon after a change on disk."""
    deadline = asyncio.get_running_loop().time() + PATIENCE_SECONDS
    while True:
        answer = ask()
        answer = await answer if inspect.isawaitable(answer) else answer
        if answer == expected or asyncio.get_running_loop().time() > deadline:
            assert answer == expected
            return
        await asyncio.sleep(0.02)


@pytest.fixture(name="until")
def until_fixture():
    return until


@pytest.fixture
def mcp_command(project):
    def command(*arguments, cwd=None):
        arguments = ["-m", "twinspot", "--mcp", *map(str, arguments)]
        return StdioServerParameters(
            command=sys.executable, args=arguments, cwd=cwd or project.root, env=dict(os.environ)
        )

    return command


class Assistant:
    def __init__(self, client):
        self.client = client

    async def ask(self, tool, **arguments):
        """The SDK's client checks the result against the tool's output schema."""
        result = await self.client.call_tool(tool, arguments)
        assert not result.is_error, result.content
        return result.structured_content

    async def refusal(self, tool, **arguments):
        result = await self.client.call_tool(tool, arguments)
        assert result.is_error
        return result.content[0].text

    async def files_with(self, code):
        answer = await self.ask("check_duplication", code=code, format="js")
        return sorted(copy["file"] for copy in answer["duplications"])


@pytest.fixture
def assistant(mcp_command):
    @asynccontextmanager
    async def connect(*arguments, cwd=None):
        async with Client(mcp_command(*arguments, cwd=cwd)) as client:
            yield Assistant(client)

    return connect


class Editor(LanguageClient):
    """Keeps the latest diagnostics of each file, and everything else that the server says."""

    def __init__(self, root):
        super().__init__("test", "1")
        self.root, self.published, self.versions = root, {}, {}
        self.warnings, self.logs, self.progress_kinds, self.shown = [], [], [], []
        self.edits = []
        for method, take in {
            types.WORKSPACE_APPLY_EDIT: lambda p: (
                self.edits.append(p.edit) or types.ApplyWorkspaceEditResult(True)
            ),
            types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS: lambda p: self.published.update({p.uri: p}),
            types.WINDOW_SHOW_MESSAGE: lambda p: self.warnings.append(p.message),
            types.WINDOW_LOG_MESSAGE: lambda p: self.logs.append(p.message),
            types.WINDOW_WORK_DONE_PROGRESS_CREATE: lambda p: None,
            types.PROGRESS: lambda p: self.progress_kinds.append(p.value["kind"]),
            types.WINDOW_SHOW_DOCUMENT: lambda p: self.shown.append(p) or types.ShowDocumentResult(True),
        }.items():
            self.feature(method)(take)

    def uri(self, name):
        return (self.root / name).as_uri()

    def folder(self, name):
        return types.WorkspaceFolder(self.uri(name), name)

    async def type(self, name, text=None):
        """Opens or changes a buffer, and returns the diagnostics of that version."""
        uri = self.uri(name)
        text = (self.root / name).read_bytes().decode() if text is None else text
        version = self.versions[name] = self.versions.get(name, 0) + 1
        if version == 1:
            item = types.TextDocumentItem(uri, "plaintext", version, text)
            self.text_document_did_open(types.DidOpenTextDocumentParams(item))
        else:
            document = types.VersionedTextDocumentIdentifier(version, uri)
            change = types.TextDocumentContentChangeWholeDocument(text)
            self.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
        await until(lambda: uri in self.published and self.published[uri].version, version)
        return list(self.published[uri].diagnostics)

    def close(self, name):
        del self.versions[name]
        self.text_document_did_close(types.DidCloseTextDocumentParams(self.identifier(name)))

    def identifier(self, name):
        return types.TextDocumentIdentifier(self.uri(name))

    def messages(self, name):
        latest = self.published.get(self.uri(name))
        return latest and [diagnostic.message for diagnostic in latest.diagnostics]

    async def actions(self, name, line, only=None):
        cursor = types.Range(types.Position(line, 0), types.Position(line, 0))
        params = types.CodeActionParams(self.identifier(name), cursor, types.CodeActionContext([], only))
        return await self.text_document_code_action_async(params)

    def configure(self, **settings):
        self.workspace_did_change_configuration(types.DidChangeConfigurationParams({"twinspot": settings}))


@pytest.fixture
def editor(project):
    @asynccontextmanager
    async def connect(*flags, root=project.root, folders=(".",), encoding=None, settings=None, modern=True):
        client = Editor(root)
        await client.start_io(*project.command, "--lsp", *flags)
        capabilities = types.ClientCapabilities(
            general=types.GeneralClientCapabilities(position_encodings=encoding and [encoding]),
            window=types.WindowClientCapabilities(work_done_progress=True),
            workspace=types.WorkspaceClientCapabilities(apply_edit=True),
        )
        if modern:
            literals = types.ClientCodeActionLiteralOptions(types.ClientCodeActionKindOptions(["quickfix"]))
            capabilities.window.show_document = types.ShowDocumentClientCapabilities(True)
            capabilities.text_document = types.TextDocumentClientCapabilities(
                hover=types.HoverClientCapabilities(content_format=[types.MarkupKind.Markdown]),
                code_action=types.CodeActionClientCapabilities(code_action_literal_support=literals),
            )
        try:
            params = types.InitializeParams(
                capabilities,
                workspace_folders=list(map(client.folder, folders)),
                initialization_options=settings,
            )
            client.capabilities = (await client.initialize_async(params)).capabilities
            client.initialized(types.InitializedParams())
            yield client
        finally:
            await client.shutdown_async(None)
            client.exit(None)
            await client.stop()

    return connect
