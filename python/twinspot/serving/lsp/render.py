"""Marks as the protocol's diagnostics, hovers and code actions."""

import re
from collections.abc import Callable, Iterator, Sequence
from textwrap import dedent

from lsprotocol import types

from twinspot.serving.lsp.marks import Copy, Findings, Mark, Marker, Span
from twinspot.text import printable

SHOW_LOCATION = "jscpd.showLocation"

# Each kind's rule id, which is jscpd's, and the start of its message.
_KINDS = {
    "exact": ("jscpd/duplicate-code", "Duplicated in"),
    "renamed": ("jscpd/renamed-code", "Duplicated with other names or values in"),
    "gap": ("jscpd/similar-code", "Duplicated with a few edits in"),
    "ast": ("jscpd/similar-function", "Similar to a function in"),
}
_PLACES_IN_A_MESSAGE = 3
_PLACES_TO_GO_TO = 5
_MARKS_AT_THE_CURSOR = 3
_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def diagnostic(findings: Findings, mark: Mark) -> types.Diagnostic:
    is_small = mark["tokens"] < findings.warning_tokens
    return types.Diagnostic(
        range=_range(mark["span"]),
        message=_message(mark),
        severity=types.DiagnosticSeverity.Information if is_small else types.DiagnosticSeverity.Warning,
        code=_KINDS[mark["kind"]][0],
        source="twinspot",
        related_information=[
            types.DiagnosticRelatedInformation(
                types.Location(findings.uris[copy["name"]], _range(copy["span"])), f"Copy in {_place(copy)}"
            )
            for copy in mark["copies"]
        ],
    )


def hover(findings: Findings, position: types.Position) -> types.Hover | None:
    marks = _marks_in(findings, types.Range(position, position))
    if not marks:
        return None
    text = "\n\n---\n\n".join(map(_markdown, marks))
    return types.Hover(types.MarkupContent(types.MarkupKind.Markdown, text), _range(marks[0]["span"]))


def actions(
    params: types.CodeActionParams,
    findings: Findings,
    text: str,
    markers_for: Callable[[Mark], list[Marker]],
    encoding: str,
) -> Iterator[types.CodeAction]:
    only = params.context.only
    # The whole first line counts, since that is where the cursor lands after a jump to a diagnostic.
    end = types.Position(params.range.end.line, 2**31 - 1)
    for mark in _marks_in(findings, types.Range(params.range.start, end)):
        for copy in [] if only else mark["copies"][:_PLACES_TO_GO_TO]:
            title = f"Go to the other copy in {_place(copy)}"
            arguments = [findings.uris[copy["name"]], _range(copy["span"])]
            yield types.CodeAction(title, command=types.Command(title, SHOW_LOCATION, arguments=arguments))
        if (not only or types.CodeActionKind.QuickFix in only) and (markers := markers_for(mark)):
            first, _, last, _ = mark["span"]
            yield types.CodeAction(
                f"Ignore this clone (lines {first + 1}-{last + 1})",
                kind=types.CodeActionKind.QuickFix,
                diagnostics=[diagnostic(findings, mark)],
                edit=types.WorkspaceEdit({findings.uri: list(_insertions(markers, text, encoding))}),
            )


def _insertions(markers: Sequence[Marker], text: str, encoding: str) -> Iterator[types.TextEdit]:
    lines = re.split(r"\r\n|\r|\n", text)
    newline = "\r\n" if "\r\n" in text else "\n"
    for marker in markers:
        line = marker["line"]
        if line < len(lines) - (not lines[-1]):
            place, inserted = types.Position(line, 0), marker["text"] + newline
        else:  # past the last line, some editors would add a blank one
            codec, unit = _UNITS[encoding]
            column = len(lines[line - 1].encode(codec, errors="replace")) // unit
            place, inserted = types.Position(line - 1, column), newline + marker["text"]
        yield types.TextEdit(types.Range(place, place), inserted)


def _marks_in(findings: Findings, wanted: types.Range) -> list[Mark]:
    """The smallest first."""

    def touches(mark: Mark) -> bool:
        own = _range(mark["span"])
        return own.start <= wanted.end and wanted.start <= own.end

    return sorted(filter(touches, findings.marks), key=lambda mark: mark["tokens"])[:_MARKS_AT_THE_CURSOR]


def _message(mark: Mark) -> str:
    opening, count = _KINDS[mark["kind"]][1], mark["count"]
    places = ", ".join(map(_place, mark["copies"][:_PLACES_IN_A_MESSAGE]))
    if count > 1:
        more = f" and {count - _PLACES_IN_A_MESSAGE:,} more" if count > _PLACES_IN_A_MESSAGE else ""
        return f"{opening} {count:,} places: {places}{more}"
    size = f"{mark['tokens']} tokens" if mark["similarity"] is None else f"{mark['similarity']:.0%} alike"
    return f"{opening} {places} ({size})"


def _markdown(mark: Mark) -> str:
    message = re.sub(r"[\\`*_\[\]<>&~|$]", r"\\\g<0>", _message(mark))
    fence = "`" * max([2, *map(len, re.findall("`+", mark["preview"]))]) + "`"
    language = re.sub(r"[^\w-]", "", mark["format"])
    return (
        f"{message}\n\n`{_KINDS[mark['kind']][0]}`\n\n{fence}{language}\n{dedent(mark['preview'])}\n{fence}"
    )


def _place(copy: Copy) -> str:
    lines = copy["lines"]
    cell = f" cell {lines['cell']}" if lines["cell"] else ""
    return f"{printable(copy['name'])}{cell}:{lines['start']}-{lines['end']}"


def _range(span: Span) -> types.Range:
    return types.Range(types.Position(span[0], span[1]), types.Position(span[2], span[3]))
