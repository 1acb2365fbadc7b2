//! Languages of one tool or trade: infrastructure, tests, games, music and jokes.

use super::*;

const HCL: Syntax = Syntax::code(&[
    HASH,
    SLASHES,
    SLASH_STAR,
    DOUBLE.holes(&["${", "%{"]),
    scan("<<", Scanner::Heredoc(Heredoc::Tight)),
])
.names("", "-");

const LOLCODE: Syntax =
    Syntax::code(&[line("BTW"), block("OBTW", "TLDR"), DOUBLE.escape(Escape::With(b':'))]);

pub(super) const ROWS: &[Language] = &[
    row(
        "bicep",
        &["bicep"],
        Syntax::code(&[SLASHES, SLASH_STAR, TRIPLE_SINGLE.raw(), SINGLE.holes(&["${"])]),
    )
    .with_annotations()
    .with_keywords(
        "existing false for func if import in metadata module null output param resource \
             targetScope true type using var",
    ),
    row("brainfuck", &["b", "bf"], Syntax::code(&[]).prologue(Scanner::Commands("+-<>[].,"))),
    row("bro", &["bro", "zeek"], Syntax::code(&[HASH, DOUBLE, REGEX])).with_keywords(
        "F T add addr bool break case const count default delete else enum event export for \
             function global hook if in local module next of option port print record redef return \
             schedule set string switch table type vector when while",
    ),
    row(
        "gherkin",
        &["feature"],
        Syntax::prose(&[LEADING_HASH, TRIPLE_DOUBLE.raw(), DOUBLE.at(Placement::WordStart)]),
    )
    .with_aliases(&["cucumber"])
    .with_purpose(Purpose::Prose),
    row(
        "gml",
        &[],
        Syntax::code(&[SLASHES, SLASH_STAR, between("@\"", "\"").raw().multiline(), DOUBLE, SINGLE]),
    )
    .with_keywords(
        "and break case constructor continue default div do else enum exit false for function \
             globalvar if mod new noone not or other repeat return self static switch true undefined \
             until var while with xor",
    ),
    row("hcl", &["hcl", "tf", "tfvars"], HCL).with_aliases(&["terraform"]).with_keywords(
        "data dynamic else endfor endif false for if in locals module null output provider resource \
             terraform true variable",
    ),
    row("inform7", &["i7x", "ni"], Syntax::prose(&[nested("[", "]"), DOUBLE.raw().multiline()])),
    row("lilypond", &["ly"], Syntax::code(&[PERCENT, block("%{", "%}"), DOUBLE.multiline()]).names("\\", ""))
        .with_purpose(Purpose::Markup)
        .with_keywords(r"\clef \header \include \key \layout \new \relative \repeat \score \time \version"),
    row("lolcode", &["lol"], LOLCODE).with_keywords(
        "A AN BOTH DIFF FAIL GIMMEH GTFO HAI HAS I IM IN ITZ KTHXBYE MEBBE NO NOOB O OF OIC OUTTA R \
             RLY SAEM SUM VISIBLE WAI WIN YA YR",
    ),
    row("mel", &["mel"], Syntax::code(&[SLASHES, SLASH_STAR, DOUBLE]).names("$", "")).with_keywords(
        "break case continue default do else false float for global if in int matrix no off on proc \
             return string switch true vector while yes",
    ),
    row(
        "puppet",
        &["pp", "puppet"],
        Syntax::code(&[HASH, SLASH_STAR, DOUBLE.multiline().holes(&["${"]), SINGLE.multiline(), REGEX])
            .names("$", "")
            .operand_keywords(&["node"]),
    )
    .with_keywords(
        "and case class default define else elsif false function if import in include inherits node \
             or true type undef unless",
    ),
    row("roboconf", &[], Syntax::code(&[HASH]).names("", "-"))
        .with_purpose(Purpose::Data)
        .with_keywords("children exports extends external facet facets import imports installer instance of"),
    row("robotframework", &["robot"], Syntax::prose(&[SPACED_HASH])),
    row(
        "typoscript",
        &["typoscript"],
        Syntax::code(&[
            LEADING_HASH,
            SLASHES.at(Placement::LineStart),
            SLASH_STAR.at(Placement::LineStart),
            DOUBLE,
            DETACHED_SINGLE,
        ]),
    )
    .with_purpose(Purpose::Data)
    .with_keywords("COA ELSE END FLUIDTEMPLATE GLOBAL HMENU IMAGE PAGE TEXT TMENU USER"),
];
