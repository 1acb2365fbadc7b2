//! Documents. Quotes in them are punctuation.

use super::*;

/// A comment must begin a word, so that `` `<!--` `` in a sentence hides nothing.
const MARKDOWN: Syntax = Syntax::prose(&[
    HTML_COMMENT.at(Placement::WordStart),
    scan("```", Scanner::Fence),
    scan("~~~", Scanner::Fence),
]);

const RESTRUCTURED_TEXT: Syntax =
    Syntax::prose(&[scan(".. ", Scanner::Directive).at(Placement::LineStart), indented(".. ")]);

const fn prose(name: &'static str, extensions: &'static [&'static str], syntax: Syntax) -> Language {
    row(name, extensions, syntax).with_purpose(Purpose::Prose)
}

pub(super) const ROWS: &[Language] = &[
    prose(
        "asciidoc",
        &["adoc", "asciidoc"],
        Syntax::prose(&[SLASHES.at(Placement::LineStart), block("////", "\n////").at(Placement::Column(0))]),
    ),
    prose("comments", &[], Syntax::prose(&[])),
    prose("diff", &["diff", "patch"], Syntax::prose(&[])),
    prose("git", &[], Syntax::prose(&[HASH.at(Placement::Column(0))])),
    prose(
        "latex",
        &["tex"],
        Syntax::prose(&[PERCENT, block("\\begin{comment}", "\\end{comment}"), ESCAPED_MARK]).names("\\", ""),
    ),
    prose("markdown", &["markdown", "md", "mkd"], MARKDOWN),
    prose("rest", &["rest", "rst"], RESTRUCTURED_TEXT).with_aliases(&["restructuredtext"]),
    prose("textile", &["textile"], Syntax::prose(&[line("###.").at(Placement::LineStart), HTML_COMMENT])),
    prose("txt", &["txt"], Syntax::prose(&[])),
    prose("wiki", &["mediawiki", "wiki", "wikitext"], Syntax::prose(&[HTML_COMMENT])),
];
