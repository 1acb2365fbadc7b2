//! The table of formats, one file per family, and the pieces that rows share.

mod c_family;
mod scripting;
mod web;

use super::syntax::*;
use super::{Language, Role};

pub(super) const FAMILIES: &[&[Language]] = &[c_family::ROWS, scripting::ROWS, web::ROWS];

const SLASHES: Rule = line("//");
const SLASH_STAR: Rule = block("/*", "*/");
const NESTED_SLASH_STAR: Rule = nested("/*", "*/");
const HASH: Rule = line("#");
const SHEBANG: Rule = line("#!").at(Place::Column(0));
const HTML_COMMENT: Rule = block("<!--", "-->");
const DOUBLE: Rule = quoted("\"");
const SINGLE: Rule = quoted("'");
const BACKTICK: Rule = quoted("`");
const TRIPLE_DOUBLE: Rule = quoted("\"\"\"").multiline();
const TRIPLE_SINGLE: Rule = quoted("'''").multiline();
const CHARACTER: Rule = scan("'", Scanner::Character);
const REGEX: Rule = scan("/", Scanner::Regex);
const TAG: Rule = scan("<", Scanner::Tag(Tags::Html));

const C_LIKE: Syntax = Syntax::code(&[SLASHES, SLASH_STAR, DOUBLE, SINGLE]);

const fn row(name: &'static str, extensions: &'static [&'static str], syntax: Syntax) -> Language {
    Language {
        name,
        extensions,
        file_names: &[],
        keywords: "",
        keywords_ignore_case: false,
        annotations: false,
        role: Role::Code,
        index: 0,
        aliases: &[],
        interpreters: &[],
        syntax,
    }
}

impl Language {
    const fn with_keywords(self, keywords: &'static str) -> Self {
        Self { keywords, ..self }
    }

    const fn with_keywords_in_any_case(self, keywords: &'static str) -> Self {
        Self { keywords, keywords_ignore_case: true, ..self }
    }

    const fn with_files(self, file_names: &'static [&'static str]) -> Self {
        Self { file_names, ..self }
    }

    const fn with_aliases(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    const fn with_interpreters(self, interpreters: &'static [&'static str]) -> Self {
        Self { interpreters, ..self }
    }

    const fn with_annotations(self) -> Self {
        Self { annotations: true, ..self }
    }

    const fn with_role(self, role: Role) -> Self {
        Self { role, ..self }
    }
}
