//! Languages for statistics, mathematics, arrays and quantum circuits.

use super::*;

const JULIA: Syntax = Syntax::code(&[
    HASH,
    nested("#=", "=#"),
    TRIPLE_DOUBLE.holes(&["$("]),
    DOUBLE.multiline().after(&["r", "raw", "b"]),
    DOUBLE.multiline().holes(&["$("]),
    BACKTICK,
    CHARACTER.at(Placement::Detached),
])
.operators("== === != !== <= >= && || += -= *= /= << >> -> => :: <: >: |> .+ .- .* ./ .^ .= ... //")
.names("@", "!")
.string_prefixes(&["r", "raw"]);

const MATLAB: Syntax = Syntax::code(&[
    PERCENT,
    nested("%{", "%}").at(Placement::LineStart),
    DOUBLE.doubled(),
    DETACHED_SINGLE.doubled(),
])
.operators("== ~= <= >= && || .* ./ .^ .' ...");

const R: Syntax = Syntax::code(&[
    HASH,
    scan("\"", Scanner::CppRaw).after(&["r", "R"]),
    DOUBLE.multiline(),
    SINGLE.multiline(),
    BACKTICK,
])
.operators("== != <= >= && || <- <<- -> ->> :: ::: |> %% %>% %in% %*% %/% ...")
.names("", ".");

const JULIA_DEFINITIONS: &Definitions =
    &Definitions { functions: &["function", "macro"], types: &["struct"], ..Definitions::ENDED };

const R_DEFINITIONS: &Definitions =
    &Definitions { lambdas: &["function"], punctuated_names: true, ..Definitions::BRACES };

pub(super) const ROWS: &[Language] = &[
    row("apl", &["apl"], Syntax::code(&[line("⍝"), SHEBANG, SINGLE.doubled(), DOUBLE.doubled()]))
        .with_keywords_in_any_case(
            "case else elseif endfor endif endselect endwhile for if in repeat return select until \
             while",
        ),
    row(
        "excel-formula",
        &["xls", "xlsx"],
        Syntax::code(&[DOUBLE.doubled(), SINGLE.doubled()]).operators("<> <= >=").names("$", "$."),
    )
    .with_keywords_in_any_case("false true"),
    row(
        "j",
        &["ijs"],
        Syntax::code(&[line("NB."), SINGLE.doubled()]).operators("=. =: <. <: >. >: +. +: *. *: -. -:"),
    )
    .with_keywords(
        "assert break case catch continue do else elseif end for if return select throw try while \
             whilst",
    ),
    row("julia", &["jl"], JULIA)
        .with_interpreters(&["julia"])
        .with_keywords(
            "abstract baremodule begin break catch const continue do else elseif end export false \
             finally for function global if import in isa let local macro module mutable nothing \
             primitive quote return struct true try using where while",
        )
        .with_definitions(JULIA_DEFINITIONS)
        .with_imports(&["using ANY", "import ANY", "include ( \" )"])
        .with_naming(naming::JULIA),
    row("matlab", &["matlab"], MATLAB)
        .with_aliases(&["octave"])
        .with_interpreters(&["octave"])
        .with_keywords(
            "break case catch classdef continue else elseif end false for function global if methods \
             otherwise parfor persistent properties return spmd switch true try while",
        ),
    row("mizar", &["miz"], Syntax::code(&[line("::")])).with_keywords(
        "and assume be begin being by consider def definition end environ ex for func hence holds \
             iff implies is let mode not of or pred proof reserve st such that then theorem thus",
    ),
    row("openqasm", &["qasm"], C_LIKE).with_keywords(
        "OPENQASM barrier bit const creg def else false for gate if in include input measure opaque \
             output qreg qubit reset return true while",
    ),
    row("parigp", &[], Syntax::code(&[line("\\\\"), SLASH_STAR, DOUBLE]))
        .with_keywords("break for fordiv forprime forstep forvec if iferr local my next return until while"),
    row("q", &["q"], Syntax::code(&[line("/").at(Placement::WordStart), DOUBLE]).names("`", "."))
        .with_keywords("by delete do each exec from if in insert select update upsert where while within"),
    row("qsharp", &["qs"], Syntax::code(&[SLASHES, between("$\"", "\"").holes(&["{"]), DOUBLE]))
        .with_aliases(&["q#"])
        .with_keywords(
            "Adj Ctl One Zero adjoint and apply body borrow controlled elif else fail false for \
             function if import in is let mutable namespace newtype not open operation or repeat return \
             set true until use while within",
        ),
    row("r", &["r"], R)
        .with_interpreters(&["Rscript"])
        .with_keywords(
            "FALSE Inf NA NA_character_ NA_integer_ NA_real_ NULL NaN TRUE break else for function if \
             in next repeat return while",
        )
        .with_definitions(R_DEFINITIONS)
        .with_imports(&["library ( DATA )", "require ( DATA )"])
        .with_naming(naming::R),
    row(
        "sas",
        &["sas"],
        Syntax::code(&[
            SLASH_STAR,
            block("*", ";").at(Placement::LineStart),
            block("%*", ";"),
            DOUBLE.doubled(),
            SINGLE.doubled(),
        ])
        .names("%&", ""),
    )
    .with_keywords_in_any_case(
        "%do %else %end %if %let %macro %mend %then and by data do drop else end format if in input \
             keep length libname merge not or output proc quit retain run select set then to until var \
             when where while",
    ),
    row(
        "stata",
        &["ado", "do", "mata"],
        Syntax::code(&[
            SLASHES.at(Placement::WordStart),
            line("*").at(Placement::LineStart),
            NESTED_SLASH_STAR,
            between("`\"", "\"'").raw(),
            DOUBLE.raw(),
        ]),
    )
    .with_keywords(
        "by bysort capture drop else end exit foreach forvalues generate global if in keep local of \
             program quietly replace return scalar syntax tempvar use using while",
    ),
    row(
        "wolfram",
        &["nb", "wl"],
        Syntax::code(&[PAREN_STAR, DOUBLE.multiline()])
            .operators("== === != =!= <= >= && || -> :> := /. //. /@ @@ @@@ // /; <> ;;")
            .names("$", "$"),
    )
    .with_aliases(&["mathematica"])
    .with_interpreters(&["wolframscript"])
    .with_keywords("Block Do False For Function If Module None Null Return Switch True Which While With"),
];
