//! Notations for grammars, schemas and diagrams.

use super::*;

pub(super) const ROWS: &[Language] = &[
    row(
        "abnf",
        &["abnf"],
        Syntax::code(&[SEMICOLON, DOUBLE.raw(), between("<", ">").raw()]).operators("=/").names("", "-"),
    )
    .with_keywords("ALPHA BIT CHAR CR CRLF CTL DIGIT DQUOTE HEXDIG HTAB LF LWSP OCTET SP VCHAR WSP"),
    row("antlr4", &["g4"], Syntax::code(&[SLASHES, SLASH_STAR, DOUBLE, SINGLE, between("[", "]")]))
        .with_aliases(&["antlr"])
        .with_keywords(
            "catch channels finally fragment grammar import lexer locals mode options parser returns \
             throws tokens",
        ),
    row(
        "bison",
        &["bison", "y", "yacc"],
        Syntax::code(&[SLASHES, SLASH_STAR, DOUBLE, CHARACTER]).names("$%", "$"),
    )
    .with_keywords(
        "%define %empty %left %nonassoc %prec %right %start %token %type %union NULL break case \
             char const else for if int return static struct switch void while",
    ),
    row(
        "bnf",
        &["bnf"],
        Syntax::code(&[SEMICOLON.at(Placement::LineStart), DOUBLE.raw(), SINGLE.raw()])
            .operators("::=")
            .names("", "-"),
    ),
    row(
        "dot",
        &["dot", "gv"],
        Syntax::code(&[SLASHES, HASH.at(Placement::Column(0)), SLASH_STAR, DOUBLE.multiline()]),
    )
    .with_aliases(&["graphviz"])
    .with_purpose(Purpose::Data)
    .with_keywords_in_any_case("digraph edge graph node strict subgraph"),
    row(
        "ebnf",
        &["ebnf"],
        Syntax::code(&[PAREN_STAR, SLASH_STAR, DOUBLE.raw(), SINGLE.raw()]).operators("::="),
    ),
    row(
        "mermaid",
        &["mermaid", "mmd"],
        Syntax::code(&[line("%%"), DOUBLE.raw()]).operators("--> --- -.-> ==> ->> -->> <|-- -- ->"),
    )
    .with_purpose(Purpose::Markup)
    .with_keywords(
        "alt class classDef classDiagram else end erDiagram flowchart gantt graph loop note \
             participant sequenceDiagram state stateDiagram style subgraph",
    ),
    row(
        "plant-uml",
        &["plantuml", "puml"],
        Syntax::code(&[line("'").at(Placement::LineStart), block("/'", "'/"), DOUBLE.raw()])
            .operators("--> -> <- <-- <|-- --|> ..> -- .. == << >>")
            .names("@!", ""),
    )
    .with_purpose(Purpose::Markup)
    .with_keywords(
        "@enduml @startuml activate actor alt as class deactivate else end endif if interface loop \
             note package participant skinparam start state stop then title",
    ),
    row("protobuf", &["proto"], C_LIKE)
        .with_keywords(
            "bool bytes double edition enum extend extensions false fixed32 fixed64 float import int32 \
             int64 map message oneof option optional package public repeated required reserved returns \
             rpc service sint32 sint64 stream string syntax to true uint32 uint64",
        )
        .with_imports(&["import \" ;", "import _ \" ;"]),
    row(
        "regex",
        &["regex", "regexp"],
        Syntax::code(&[block("(?#", ")"), between("[", "]"), ESCAPED_MARK]).operators("*? +? ?? ?: ?= ?!"),
    )
    .with_purpose(Purpose::Data),
];
