//! The vocabulary in which a row describes its comments, strings, names and operators.

/// Everything the lexer knows about a language.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Syntax {
    /// Tried longest opener first, then in this order.
    pub rules: &'static [Rule],
    /// Operators of two to four bytes, separated by spaces. Any other mark is a token by itself.
    pub operators: &'static str,
    /// What may begin a name, besides letters and `_`.
    pub name_start: &'static str,
    /// What may continue a name, besides letters, digits and `_`.
    pub name_rest: &'static str,
    /// Names that belong to a string they touch, as in `b"bytes"`. Compared in any case.
    pub string_prefixes: &'static [&'static str],
    /// Whether `1'000` is one number.
    pub quote_in_numbers: bool,
    /// Whether words are text, not names, and a run of one mark such as `-----` is one token.
    pub prose: bool,
    /// Whether a string that stands as a statement is documentation.
    pub docstrings: bool,
    /// Whether a comment such as `# coding: latin-1` names the file's encoding.
    pub coding_cookie: bool,
    /// After these words a `/` opens a regex and does not divide.
    pub operand_keywords: &'static [&'static str],
    /// Whether calls need no brackets, so that `split /,/` holds a regex.
    pub bare_arguments: bool,
    /// Runs once, before the first token.
    pub prologue: Option<Scanner>,
}

impl Syntax {
    pub const fn code(rules: &'static [Rule]) -> Self {
        Self {
            rules,
            operators: "== != <= >= && || ++ -- += -= *= /= %= &= |= ^= << >> <<= >>= -> => :: := ** .. ...",
            name_start: "",
            name_rest: "",
            string_prefixes: &[],
            quote_in_numbers: false,
            prose: false,
            docstrings: false,
            coding_cookie: false,
            operand_keywords: &[],
            bare_arguments: false,
            prologue: None,
        }
    }

    pub const fn prose(rules: &'static [Rule]) -> Self {
        Self { prose: true, operators: "", ..Self::code(rules) }
    }

    setters! {
        rules => rules: &'static [Rule],
        operators => operators: &'static str,
        string_prefixes => string_prefixes: &'static [&'static str],
        operand_keywords => operand_keywords: &'static [&'static str],
    }

    pub const fn names(self, name_start: &'static str, name_rest: &'static str) -> Self {
        Self { name_start, name_rest, ..self }
    }

    pub const fn quote_in_numbers(self) -> Self {
        Self { quote_in_numbers: true, ..self }
    }

    pub const fn docstrings(self) -> Self {
        Self { docstrings: true, ..self }
    }

    pub const fn coding_cookie(self) -> Self {
        Self { coding_cookie: true, ..self }
    }

    pub const fn bare_arguments(self) -> Self {
        Self { bare_arguments: true, ..self }
    }

    pub const fn prologue(self, scanner: Scanner) -> Self {
        Self { prologue: Some(scanner), ..self }
    }
}

/// What an opener begins. An opener that ends in a letter matches only a whole word.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Rule {
    pub open: &'static str,
    pub place: Placement,
    pub ignore_case: bool,
    pub form: Form,
}

/// Where an opener counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Placement {
    Anywhere,
    /// After white space, or first in the text.
    WordStart,
    /// After nothing but indentation.
    LineStart,
    /// In this column, counted from zero.
    Column(usize),
    /// Not touching a name, number or closing bracket, where `'` is an apostrophe or a transpose.
    Detached,
    /// Touching one of these names, which joins the token.
    After(&'static [&'static str]),
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Form {
    /// A comment to the end of the line, or to an earlier `until`.
    LineComment {
        until: Option<&'static str>,
    },
    /// A comment that also takes the following lines that are indented deeper.
    IndentedComment,
    BlockComment {
        close: &'static str,
        nests: bool,
    },
    /// A string that runs to the end of its line.
    LineString,
    Quoted(Quote),
    /// The opener is one operator, and so does not open what a shorter rule would.
    Operator,
    Scanner(Scanner),
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Quote {
    pub close: &'static str,
    pub escape: Escape,
    pub multiline: bool,
    /// Openers of interpolated code. Each ends in the bracket that must be balanced.
    pub holes: &'static [&'static str],
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Escape {
    None,
    /// This byte takes the meaning from the next character.
    With(u8),
    /// The closer written twice stands for itself.
    Doubled,
}

/// What a rule cannot say. Each is a small function in `lex::scanners`.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Scanner {
    /// `'x'` or `'\n'`, where a lone `'` is a lifetime, a prime or a symbol.
    Character,
    /// The opener and the character after it: `#\"`, `$'`, `?#`.
    PrefixedCharacter,
    /// `/…/` on one line, where a class may hold a `/`.
    Regex,
    /// `/…/` of Perl and Ruby, which may span lines.
    LongRegex,
    Template,
    OpenBrace,
    CloseBrace,
    Jsx,
    Heredoc(Heredoc),
    /// `r#"…"#` and `#"…"#`.
    HashFenced,
    /// `R"tag(…)tag"`.
    CppRaw,
    /// Three or more quotes, closed by as many.
    QuoteFenced,
    /// `[==[…]==]`, as a string or after a comment opener.
    LongBracket,
    /// `$tag$…$tag$`.
    DollarQuoted,
    /// Ruby's `%w(…)`.
    PercentLiteral,
    /// Elixir's `~r/…/`.
    Sigil,
    /// Perl's `qq{…}` and `s/…/…/`.
    QuoteOperator,
    /// `-1.5`, where `-` may also begin a name.
    Negative,
    /// An unquoted `url(…)`.
    Url,
    /// `<https://example.org/#me>`.
    Iri,
    /// The `<stdio.h>` of an include.
    HeaderName,
    /// A string of standard SQL, or of a dialect with backslash escapes.
    SqlString,
    /// Nix's `''…''`.
    NixString,
    /// Vim's `"`, which opens a comment unless it is closed.
    StringOrComment,
    /// Perl's documentation, from `=word` to `=cut`.
    Pod,
    /// The opener ends the code, and plain text follows.
    Trailer,
    /// The `..` of a reStructuredText directive or target, which opens no comment.
    Directive,
    /// The whole text, in which everything but these marks is a comment.
    Commands(&'static str),
    YamlQuoted,
    YamlBlock,
    Tag(Tags),
    /// The HTML before PHP's first `<?`, or after a `?>`.
    InlineHtml,
    /// Code in the named language, up to the `}` that balances the opener.
    Expression(&'static str),
    /// Code in another language, up to a closer.
    Island {
        close: &'static str,
        language: &'static str,
    },
    Fence,
    /// Text between two `---` lines, in the named language.
    FrontMatter(&'static str),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Heredoc {
    /// Spaces may come before the tag, and `\TAG` quotes it.
    Shell,
    /// The tag touches the opener, which tells it from a shift.
    Tight,
    /// Spaces may come before a quoted tag only.
    Perl,
    /// Code may follow the closing tag on its line.
    Php,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tags {
    Html,
    /// `<template>` holds embedded markup.
    Vue,
    /// Attributes may hold `{…}` expressions.
    Braced,
}

const fn rule(open: &'static str, form: Form) -> Rule {
    Rule { open, place: Placement::Anywhere, ignore_case: false, form }
}

pub(crate) const fn line(open: &'static str) -> Rule {
    rule(open, Form::LineComment { until: None })
}

pub(crate) const fn line_until(open: &'static str, until: &'static str) -> Rule {
    rule(open, Form::LineComment { until: Some(until) })
}

pub(crate) const fn indented(open: &'static str) -> Rule {
    rule(open, Form::IndentedComment).at(Placement::LineStart)
}

pub(crate) const fn block(open: &'static str, close: &'static str) -> Rule {
    rule(open, Form::BlockComment { close, nests: false })
}

pub(crate) const fn nested(open: &'static str, close: &'static str) -> Rule {
    rule(open, Form::BlockComment { close, nests: true })
}

pub(crate) const fn line_string(open: &'static str) -> Rule {
    rule(open, Form::LineString)
}

/// A string on one line, with backslash escapes.
pub(crate) const fn between(open: &'static str, close: &'static str) -> Rule {
    rule(open, Form::Quoted(Quote { close, escape: Escape::With(b'\\'), multiline: false, holes: &[] }))
}

pub(crate) const fn quoted(quote: &'static str) -> Rule {
    between(quote, quote)
}

pub(crate) const fn operator(text: &'static str) -> Rule {
    rule(text, Form::Operator)
}

pub(crate) const fn scan(open: &'static str, scanner: Scanner) -> Rule {
    rule(open, Form::Scanner(scanner))
}

pub(crate) const fn island(open: &'static str, close: &'static str, language: &'static str) -> Rule {
    scan(open, Scanner::Island { close, language })
}

impl Rule {
    setters!(at => place: Placement,);

    pub const fn after(self, prefixes: &'static [&'static str]) -> Self {
        self.at(Placement::After(prefixes))
    }

    pub const fn any_case(self) -> Self {
        Self { ignore_case: true, ..self }
    }

    pub const fn multiline(self) -> Self {
        Self { form: Form::Quoted(Quote { multiline: true, ..self.quote() }), ..self }
    }

    pub const fn holes(self, holes: &'static [&'static str]) -> Self {
        Self { form: Form::Quoted(Quote { holes, ..self.quote() }), ..self }
    }

    pub const fn escape(self, escape: Escape) -> Self {
        Self { form: Form::Quoted(Quote { escape, ..self.quote() }), ..self }
    }

    pub const fn raw(self) -> Self {
        self.escape(Escape::None)
    }

    pub const fn doubled(self) -> Self {
        self.escape(Escape::Doubled)
    }

    /// Rows are constants, so a misuse fails the build.
    const fn quote(self) -> Quote {
        match self.form {
            Form::Quoted(quote) => quote,
            _ => panic!("only a quoted string has this property"),
        }
    }
}
