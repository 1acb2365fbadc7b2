//! Data, configuration and protocol text.

use super::*;

const YAML: Syntax = Syntax::code(&[
    SPACED_HASH,
    scan("\"", Scanner::YamlQuoted),
    scan("'", Scanner::YamlQuoted),
    scan("|", Scanner::YamlBlock),
    scan(">", Scanner::YamlBlock),
])
.operators("--- ... << == != && ||")
.names("", "-");

const SERVER_CONFIG: Syntax = Syntax::code(&[SPACED_HASH, DOUBLE, DETACHED_SINGLE]).names("$", "");
const INI: Syntax = Syntax::code(&[
    SEMICOLON.at(Placement::WordStart),
    SPACED_HASH,
    DOUBLE.raw(),
    SINGLE.raw().at(Placement::WordStart),
]);
const HEADER: Syntax = Syntax::code(&[DOUBLE, DETACHED_SINGLE]).names("", "-");

const fn data(name: &'static str, extensions: &'static [&'static str], syntax: Syntax) -> Language {
    row(name, extensions, syntax).with_purpose(Purpose::Data)
}

pub(super) const ROWS: &[Language] = &[
    data("apacheconf", &["apacheconf"], SERVER_CONFIG)
        .with_files(&[".htaccess", "apache2.conf", "httpd.conf"])
        .with_aliases(&["apache", "htaccess"])
        .with_keywords_in_any_case(
            "all directory documentroot ifmodule location none off on options require rewritecond \
             rewriteengine rewriterule servername virtualhost",
        ),
    data("arff", &[], Syntax::code(&[PERCENT, DOUBLE, SINGLE]).names("@", ""))
        .with_keywords_in_any_case("@attribute @data @end @relation date integer numeric real string"),
    data("csp", &[], HEADER),
    data("csv", &["csv"], Syntax::prose(&[DOUBLE.doubled().multiline().at(Placement::Detached)])),
    data("dns-zone-file", &["arpa", "zone"], Syntax::code(&[SEMICOLON, DOUBLE]).names("$", "-."))
        .with_keywords("$INCLUDE $ORIGIN $TTL A AAAA CAA CNAME IN MX NS PTR SOA SRV TXT"),
    data(
        "editorconfig",
        &["editorconfig"],
        Syntax::code(&[LEADING_HASH, SEMICOLON.at(Placement::LineStart)]),
    )
    .with_files(&[".editorconfig"])
    .with_keywords("false true unset"),
    data("gedcom", &[], Syntax::prose(&[])),
    data("gettext", &["po"], Syntax::code(&[HASH, DOUBLE]))
        .with_keywords("msgctxt msgid msgid_plural msgstr"),
    data("go-module", &[], Syntax::code(&[SLASHES, DOUBLE, BACKTICK.raw()]).names("", "-."))
        .with_files(&["go.mod", "go.work"])
        .with_aliases(&["gomod"])
        .with_keywords("exclude go module replace require retract tool toolchain use"),
    data("hpkp", &[], HEADER),
    data("hsts", &[], HEADER),
    data("http", &["http"], HEADER.rules(&[LEADING_HASH, SLASHES.at(Placement::LineStart), DOUBLE]))
        .with_keywords("CONNECT DELETE GET HEAD HTTP OPTIONS PATCH POST PUT TRACE false null true"),
    data("ignore", &["gitignore"], Syntax::prose(&[HASH.at(Placement::Column(0))])),
    data("ini", &["ini"], INI)
        .with_aliases(&["cfg", "dosini"])
        .with_keywords_in_any_case("false no off on true yes"),
    data(
        "json",
        &["json", "jsonc", "jsonld", "map", "webmanifest"],
        Syntax::code(&[SLASHES, SLASH_STAR, DOUBLE]),
    )
    .with_keywords("false null true"),
    data("json5", &["json5"], C_LIKE.names("$", "$")).with_keywords("Infinity NaN false null true"),
    data(
        "keymap",
        &[],
        Syntax::code(&[line("c").any_case().at(Placement::WordStart), DOUBLE.raw(), SINGLE.raw()]),
    )
    .with_keywords_in_any_case(
        "any begin beep context deadkey group index keys match nomatch nul outs store use using",
    ),
    data("log", &["log"], Syntax::prose(&[DOUBLE.at(Placement::Detached)])),
    data("nginx", &["nginx", "nginxconf"], SERVER_CONFIG).with_files(&["nginx.conf"]).with_keywords(
        "break events http if include listen location map off on proxy_pass return rewrite root \
             server server_name set upstream",
    ),
    data("properties", &["properties"], Syntax::prose(&[LEADING_HASH, line("!").at(Placement::LineStart)])),
    data("tap", &["tap"], Syntax::prose(&[LEADING_HASH])),
    data(
        "toml",
        &["toml"],
        Syntax::code(&[HASH, TRIPLE_DOUBLE, TRIPLE_SINGLE.raw(), DOUBLE, SINGLE.raw()]).names("", "-"),
    )
    .with_files(&["Pipfile"])
    .with_keywords("false inf nan true"),
    data("uri", &[], Syntax::prose(&[])),
    data("yaml", &["yaml", "yml"], YAML)
        .with_indentation_counting(true)
        .with_keywords_in_any_case("false no null off on true yes"),
];
