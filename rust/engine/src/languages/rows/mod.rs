//! The table of formats, one file per family, and the pieces that rows share.

mod assembly;
mod c_family;
mod classic;
mod data;
mod functional;
mod grammars;
mod modern;
mod prose;
mod query;
mod scientific;
mod scripting;
mod shells;
mod special;
mod templates;
mod web;

use super::syntax::*;
use super::{Language, Role};

pub(super) const FAMILIES: &[&[Language]] = &[
    assembly::ROWS,
    c_family::ROWS,
    classic::ROWS,
    data::ROWS,
    functional::ROWS,
    grammars::ROWS,
    modern::ROWS,
    prose::ROWS,
    query::ROWS,
    scientific::ROWS,
    scripting::ROWS,
    shells::ROWS,
    special::ROWS,
    templates::ROWS,
    web::ROWS,
];

const SLASHES: Rule = line("//");
const SLASH_STAR: Rule = block("/*", "*/");
const NESTED_SLASH_STAR: Rule = nested("/*", "*/");
const HASH: Rule = line("#");
const SPACED_HASH: Rule = HASH.at(Place::WordStart);
const LEADING_HASH: Rule = HASH.at(Place::LineStart);
const DASHES: Rule = line("--");
const SEMICOLON: Rule = line(";");
const PERCENT: Rule = line("%");
const PAREN_STAR: Rule = nested("(*", "*)");
const SHEBANG: Rule = line("#!").at(Place::Column(0));
const HTML_COMMENT: Rule = block("<!--", "-->");
const DOUBLE: Rule = quoted("\"");
const SINGLE: Rule = quoted("'");
const BACKTICK: Rule = quoted("`");
/// For languages with bare words, where `don't` opens no string.
const DETACHED_SINGLE: Rule = SINGLE.at(Place::Detached);
const TRIPLE_DOUBLE: Rule = quoted("\"\"\"").multiline();
const TRIPLE_SINGLE: Rule = quoted("'''").multiline();
const CHARACTER: Rule = scan("'", Scanner::Character);
const ESCAPED_MARK: Rule = scan("\\", Scanner::PrefixedCharacter);
const REGEX: Rule = scan("/", Scanner::Regex);
const TAG: Rule = scan("<", Scanner::Tag(Tags::Html));

const C_LIKE: Syntax = Syntax::code(&[SLASHES, SLASH_STAR, DOUBLE, SINGLE]);
const HASH_LIKE: Syntax = Syntax::code(&[HASH, DOUBLE, SINGLE]);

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
