"""What the client declared that it can take. It is sent nothing else."""

from typing import NamedTuple, Self

from lsprotocol import types


class Abilities(NamedTuple):
    markdown: bool
    """Whether it prefers Markdown in hovers."""
    action_literals: bool
    """Without them, a code action can only be a command."""
    show_document: bool
    apply_edit: bool

    @classmethod
    def of(cls, client: types.ClientCapabilities) -> Self:
        document, window, workspace = client.text_document, client.window, client.workspace
        formats = (document and document.hover and document.hover.content_format) or []
        return cls(
            markdown=list(formats[:1]) == [types.MarkupKind.Markdown],
            action_literals=bool(
                document and document.code_action and document.code_action.code_action_literal_support
            ),
            show_document=bool(window and window.show_document and window.show_document.support),
            apply_edit=bool(workspace and workspace.apply_edit),
        )
