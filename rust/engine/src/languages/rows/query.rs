//! Languages that query databases, documents and policies.

use super::*;

const SQL: Syntax = Syntax::code(&[
    DASHES,
    line("# ").at(Placement::LineStart),
    SLASH_STAR,
    SINGLE.multiline().after(&["E", "e"]),
    between("'[", "]'").raw().multiline().after(&["q", "Q"]),
    between("'{", "}'").raw().multiline().after(&["q", "Q"]),
    scan("'", Scanner::SqlString),
    DOUBLE.doubled(),
    BACKTICK.doubled(),
    scan("$", Scanner::DollarQuoted),
])
.operators("<> != <= >= || :: := => -> ->> #> #>> @> <@ ..")
.names("@", "")
.string_prefixes(&["b", "n", "x"]);

macro_rules! sql_keywords {
    ($($more:literal)?) => {
        concat!(
            "add all alter and any as asc begin between bigint boolean by cascade case cast char check \
             column commit constraint create cross date decimal declare default delete desc distinct \
             drop else end except exists false foreign from full function grant group having if in \
             index inner insert int integer intersect into is join key left like limit not null numeric \
             offset on or order outer over partition primary procedure references replace return \
             returning returns right rollback select set table text then timestamp trigger true union \
             unique update using values varchar view when where with",
            $(" ", $more)?
        )
    };
}

const BACKTICKED: Syntax = Syntax::code(&[SLASHES, SLASH_STAR, DOUBLE, SINGLE, BACKTICK.raw()]);

/// An IRI is a string, or its `#` would open a comment.
const RDF: Syntax =
    Syntax::code(&[HASH, TRIPLE_DOUBLE, TRIPLE_SINGLE, DOUBLE, SINGLE, scan("<", Scanner::Iri)])
        .names("?$@", "-");

pub(super) const ROWS: &[Language] = &[
    row("aql", &["aql"], BACKTICKED).with_keywords_in_any_case(
        "aggregate all and any asc collect desc distinct false filter for graph in inbound insert \
             into let like limit none not null or outbound remove replace return sort true update \
             upsert with",
    ),
    row("cypher", &["cyp", "cypher"], BACKTICKED).with_keywords_in_any_case(
        "and as asc by call case create delete desc detach distinct else end false in is limit \
             match merge not null on optional or order remove return set skip then true union unwind \
             when where with xor yield",
    ),
    row("graphql", &["graphql"], Syntax::code(&[HASH, TRIPLE_DOUBLE, DOUBLE]).names("$", ""))
        .with_aliases(&["gql"])
        .with_keywords(
            "directive enum extend false fragment implements input interface mutation null on query \
             scalar schema subscription true type union",
        ),
    row(
        "jq",
        &["jq"],
        Syntax::code(&[HASH, DOUBLE.multiline().holes(&["\\("])])
            .operators("== != <= >= |= += -= *= /= // //= ?// ..")
            .names("$@", ""),
    )
    .with_interpreters(&["jq"])
    .with_keywords(
        "and as catch def elif else end false foreach if import include label null or reduce then \
             true try",
    ),
    row(
        "kusto",
        &["kql"],
        Syntax::code(&[
            SLASHES,
            quoted("```").raw().multiline(),
            between("@\"", "\"").doubled(),
            between("@'", "'").doubled(),
            DOUBLE,
            SINGLE,
        ]),
    )
    .with_keywords(
        "and asc between by contains desc distinct extend false has in join let limit not null on \
             or order project render sort summarize take top true union where",
    ),
    row("n1ql", &["n1ql"], SQL)
        .with_keywords_in_any_case(sql_keywords!("every keys let missing nest satisfies unnest upsert use")),
    row("plsql", &["plsql"], SQL).with_keywords_in_any_case(sql_keywords!(
        "body bulk close collect constant cursor elsif exception execute exit fetch for forall \
             immediate loop number open others out package pragma raise record rowtype type varchar2 \
             while"
    )),
    row(
        "powerquery",
        &["pq"],
        Syntax::code(&[SLASHES, SLASH_STAR, DOUBLE.doubled().multiline()])
            .names("#", ".")
            .string_prefixes(&["#"]),
    )
    .with_keywords(
        "and as each else error false if in is let meta not null or otherwise section shared then \
             true try type",
    ),
    row(
        "promql",
        &["promql"],
        Syntax::code(&[HASH, DOUBLE, SINGLE, BACKTICK.raw()]).operators("== != <= >= =~ !~"),
    )
    .with_keywords("and bool by group_left group_right ignoring offset on or unless without"),
    row("rego", &["rego"], Syntax::code(&[HASH, DOUBLE, BACKTICK.raw().multiline()]))
        .with_keywords("as contains default else every false if import in not null package some true with"),
    row("sparql", &["rq"], RDF).with_keywords_in_any_case(
        "a as ask base bind by construct delete describe distinct false filter from graph group \
             having insert limit minus offset optional order prefix select service true union values \
             where",
    ),
    row("sql", &["cql", "sql"], SQL)
        .with_aliases(&["mysql", "plpgsql", "postgres", "postgresql", "psql", "sqlite", "tsql"])
        .with_keywords_in_any_case(sql_keywords!()),
    row("turtle", &["ttl"], RDF).with_purpose(Purpose::Data).with_keywords("@base @prefix a false true"),
    row(
        "xquery",
        &["xquery", "xy"],
        Syntax::code(&[nested("(:", ":)"), HTML_COMMENT, DOUBLE.doubled(), DETACHED_SINGLE.doubled()])
            .names("$", "-"),
    )
    .with_keywords(
        "and as at by case declare default else every for function if import in let module \
             namespace or order return satisfies some then to typeswitch variable where xquery",
    ),
];
