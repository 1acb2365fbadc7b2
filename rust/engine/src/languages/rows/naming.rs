//! The soft keywords, labels and interpolated strings of the rows.

use crate::languages::LabelForm::*;
use crate::languages::Strings::*;
use crate::languages::{Interpolation, Naming};

/// `"${row.size} of $total"`
const DOLLARS: Interpolation = Interpolation {
    strings: Only(&["\""]),
    holes: &["${"],
    format_marks: "",
    sigils: "$",
    names_have_sigils: false,
    accessor: None,
    escapes: &["\\\\", "\\$"],
};
/// `"{price:.2f}"`
const BRACES: Interpolation =
    Interpolation { holes: &["{"], format_marks: ":", sigils: "", escapes: &["{{"], ..DOLLARS };
/// `"#{row.size}"`
const HASHES: Interpolation =
    Interpolation { holes: &["#{"], sigils: "", escapes: &["\\\\", "\\#"], ..DOLLARS };
/// `"$total"`, where the variable is called `$total`.
const SIGILS: Interpolation = Interpolation { names_have_sigils: true, ..DOLLARS };

pub const C: &Naming =
    &Naming { soft_keywords: "define elif endif ifdef ifndef include pragma undef", ..Naming::PLAIN };

pub const CPP: &Naming = &Naming {
    soft_keywords: "define elif endif final ifdef ifndef include override pragma undef",
    ..Naming::PLAIN
};

pub const COFFEESCRIPT: &Naming =
    &Naming { labels: &[ColonArgument, ColonKey], interpolations: &[HASHES], ..Naming::PLAIN };

pub const CSHARP: &Naming = &Naming {
    soft_keywords: "async get init nameof partial record set var when where yield",
    labels: &[ColonArgument, AssignedKey],
    interpolations: &[
        Interpolation { strings: Only(&["$$\""]), holes: &["{{"], escapes: &[], ..BRACES },
        Interpolation { strings: Only(&["$\"", "$@\"", "@$\""]), ..BRACES },
    ],
    ..Naming::PLAIN
};

pub const DART: &Naming = &Naming {
    soft_keywords: "abstract covariant export extension external factory get implements import late library \
                    mixin on operator part required sealed set typedef",
    soft_types: "dynamic",
    labels: &[ColonArgument],
    interpolations: &[Interpolation { strings: Only(&["\"", "'"]), ..DOLLARS }],
};

pub const ELIXIR: &Naming = &Naming {
    soft_keywords: "alias import quote require use",
    labels: &[Atom],
    interpolations: &[Interpolation { strings: AllBut(&["?"]), ..HASHES }],
    ..Naming::PLAIN
};

pub const FLOW: &Naming = &Naming {
    soft_keywords: "async declare of opaque",
    soft_types: "any boolean mixed number string",
    ..*JAVASCRIPT
};

pub const GO: &Naming = &Naming { labels: &[ColonKey], ..Naming::PLAIN };

pub const GROOVY: &Naming = &Naming {
    soft_keywords: "trait var",
    labels: &[ColonArgument],
    interpolations: &[Interpolation { strings: Only(&["\"", "/", "$/"]), accessor: Some("."), ..DOLLARS }],
    ..Naming::PLAIN
};

pub const HAXE: &Naming = &Naming {
    labels: &[ColonKey],
    interpolations: &[Interpolation { strings: Only(&["'"]), escapes: &["$$"], ..DOLLARS }],
    ..Naming::PLAIN
};

pub const JAVA: &Naming = &Naming { soft_keywords: "var yield", ..Naming::PLAIN };

/// The lexer gives a template in pieces, with the tokens of its holes between them.
pub const JAVASCRIPT: &Naming =
    &Naming { soft_keywords: "async of", labels: &[ColonKey, Attribute], ..Naming::PLAIN };

pub const JULIA: &Naming = &Naming {
    soft_keywords: "abstract mutable primitive",
    labels: &[AssignedArgument],
    interpolations: &[Interpolation { strings: Only(&["\"", "`"]), holes: &["$("], ..DOLLARS }],
    ..Naming::PLAIN
};

pub const KOTLIN: &Naming = &Naming {
    soft_keywords: "abstract by companion constructor enum final import init inline internal lateinit open \
                    operator override private protected public reified sealed suspend vararg where",
    labels: &[AssignedArgument],
    interpolations: &[DOLLARS],
    ..Naming::PLAIN
};

pub const LUA: &Naming = &Naming { labels: &[AssignedKey], ..Naming::PLAIN };

pub const NIM: &Naming = &Naming {
    labels: &[AssignedArgument],
    interpolations: &[Interpolation { strings: Only(&["fmt\""]), ..BRACES }],
    ..Naming::PLAIN
};

pub const NIX: &Naming = &Naming {
    interpolations: &[Interpolation {
        strings: Only(&["\"", "''"]),
        sigils: "",
        escapes: &["\\\\", "\\$", "$$"],
        ..DOLLARS
    }],
    ..Naming::PLAIN
};

pub const PERL: &Naming = &Naming {
    interpolations: &[Interpolation {
        strings: AllBut(&["'", "q(", "q{", "q[", "q/", "qw", "tr", "<<'", "<<~'"]),
        holes: &["${", "@{"],
        sigils: "$@",
        escapes: &["\\\\", "\\$", "\\@"],
        ..SIGILS
    }],
    ..Naming::PLAIN
};

pub const PHP: &Naming = &Naming {
    labels: &[ColonArgument],
    interpolations: &[Interpolation {
        strings: AllBut(&["'", "<<<'"]),
        holes: &["{$"],
        accessor: Some("->"),
        ..SIGILS
    }],
    ..Naming::PLAIN
};

pub const POWERSHELL: &Naming = &Naming {
    interpolations: &[Interpolation {
        strings: Only(&["\"", "@\""]),
        holes: &["$("],
        escapes: &["``", "`$"],
        ..SIGILS
    }],
    ..Naming::PLAIN
};

pub const PYTHON: &Naming = &Naming {
    labels: &[AssignedArgument],
    interpolations: &[Interpolation {
        strings: Only(&["f", "rf", "t", "rt"]),
        format_marks: ":!",
        escapes: &["{{", "\\\\", "\\N{"],
        ..BRACES
    }],
    ..Naming::PLAIN
};

pub const R: &Naming = &Naming { labels: &[AssignedArgument], ..Naming::PLAIN };

pub const RUBY: &Naming = &Naming {
    labels: &[Atom],
    interpolations: &[Interpolation { strings: AllBut(&["'", "<<'", "<<~'", "<<-'"]), ..HASHES }],
    ..Naming::PLAIN
};

pub const RUST: &Naming = &Naming {
    labels: &[ColonKey],
    interpolations: &[Interpolation { strings: InMacros, escapes: &["{{", "\\\\", "\\u{"], ..BRACES }],
    ..Naming::PLAIN
};

pub const SASS: &Naming =
    &Naming { interpolations: &[Interpolation { strings: Only(&["\"", "'"]), ..HASHES }], ..Naming::PLAIN };

pub const SCALA: &Naming = &Naming {
    soft_keywords: "enum export given using",
    labels: &[AssignedArgument],
    interpolations: &[Interpolation { strings: Only(&["s\"", "f\"", "raw\""]), escapes: &["$$"], ..DOLLARS }],
    ..Naming::PLAIN
};

pub const SHELL: &Naming = &Naming {
    soft_keywords: "local select set time trap",
    interpolations: &[Interpolation {
        strings: AllBut(&["'", "$'", "<<'", "<<-'", "<<\"", "<<\\"]),
        holes: &["${", "$("],
        ..DOLLARS
    }],
    ..Naming::PLAIN
};

pub const SOLIDITY: &Naming = &Naming { soft_keywords: "error revert", labels: &[ColonKey], ..Naming::PLAIN };

pub const SWIFT: &Naming = &Naming {
    soft_keywords: "actor any async convenience final lazy mutating open override required some weak",
    labels: &[ColonArgument],
    interpolations: &[
        Interpolation { holes: &["\\("], sigils: "", escapes: &["\\\\"], ..DOLLARS },
        Interpolation { strings: Only(&["#\""]), holes: &["\\#("], sigils: "", escapes: &[], ..DOLLARS },
    ],
    ..Naming::PLAIN
};

pub const TCL: &Naming = &Naming { interpolations: &[SIGILS], ..Naming::PLAIN };

pub const TYPESCRIPT: &Naming = &Naming {
    soft_keywords: "abstract async declare infer keyof namespace of readonly satisfies",
    soft_types: "any bigint boolean never number string unknown",
    ..*JAVASCRIPT
};
