//! The BASIC, Pascal and mainframe families, which mostly double a quote to escape it.

use super::*;

const COMPARISONS: &str = "<> <= >= /= := => -> ** .. += -= &= ::";
const REM: Rule = line("rem").any_case().at(Placement::WordStart);

const BASIC: Syntax = Syntax::code(&[line("'"), REM, DOUBLE.doubled()]).operators(COMPARISONS).names("", "$");
const BASIC_KEYWORDS: &str = "and as boolean byref byval call case const data declare def dim do double each else elseif \
     end exit false for function gosub goto if in input integer is let long loop me mod new \
     next not nothing on or print private property public read redim return select set single \
     step string sub then to true type until wend while with xor";

/// Fixed-form comments have their mark in the first column.
const FORTRAN: Syntax = Syntax::code(&[
    line("!"),
    line("c").any_case().at(Placement::Column(0)),
    line("*").at(Placement::Column(0)),
    DOUBLE.doubled(),
    SINGLE.doubled(),
])
.operators("== /= <= >= => :: ** //");

const COBOL: Syntax = Syntax::code(&[
    line("*>"),
    line("*").at(Placement::Column(6)),
    line("/").at(Placement::Column(6)),
    DOUBLE.doubled(),
    SINGLE.doubled(),
])
.operators(COMPARISONS)
.names("", "-");

pub(super) const ROWS: &[Language] = &[
    row(
        "abap",
        &["abap"],
        Syntax::code(&[
            line("\""),
            line("*").at(Placement::Column(0)),
            SINGLE.doubled(),
            BACKTICK.doubled(),
            quoted("|"),
        ])
        .operators(COMPARISONS),
    )
    .with_keywords_in_any_case(
        "and append at call case catch check class clear constants data do else elseif endcase \
             endclass enddo endform endif endloop endmethod endtry endwhile exporting form from if \
             importing into is loop method methods not of or perform read report return select table \
             try type types value when where while write",
    ),
    row(
        "ada",
        &["ada"],
        Syntax::code(&[DASHES, DOUBLE.doubled(), CHARACTER.at(Placement::Detached)]).operators(COMPARISONS),
    )
    .with_keywords_in_any_case(
        "abort abs abstract accept access aliased all and array at begin body case constant declare \
             delay delta digits do else elsif end entry exception exit false for function generic goto \
             if in interface is limited loop mod new not null of or others out overriding package \
             pragma private procedure protected raise range record rem renames return reverse select \
             separate subtype tagged task terminate then true type until use when while with xor",
    ),
    row("basic", &["bas"], BASIC).with_keywords_in_any_case(BASIC_KEYWORDS),
    row("cobol", &["cbl", "cob", "cobol", "cpy"], COBOL).with_keywords_in_any_case(
        "accept add and by call close compute copy data display divide division else end-evaluate \
             end-if end-perform environment evaluate exit false from giving go goback identification if \
             initialize into is move multiply not null occurs of open or perform pic picture procedure \
             program-id read redefines run section set spaces stop subtract then thru to true until \
             using value varying when working-storage write zero",
    ),
    row(
        "eiffel",
        &["e"],
        Syntax::code(&[
            DASHES,
            between("\"[", "]\"").raw().multiline(),
            DOUBLE.escape(Escape::With(b'%')),
            SINGLE.escape(Escape::With(b'%')),
        ])
        .operators(COMPARISONS),
    )
    .with_keywords_in_any_case(
        "across agent alias and as attached check class create current deferred do else elseif end \
             ensure expanded export external false feature from if implies inherit inspect invariant \
             like local loop not note old once or redefine rename require rescue result retry then true \
             until variant void when xor",
    ),
    row("fortran", &["f", "f77", "f90", "for"], FORTRAN).with_keywords_in_any_case(
        "allocatable allocate call case character close common complex contains continue cycle data \
             deallocate dimension do double else elseif end enddo endif exit external false format \
             function goto if implicit in inout integer intent interface logical module none only open \
             optional out parameter pointer precision print private program public read real recursive \
             result return save select stop subroutine then true type use where while write",
    ),
    row("ichigojam", &[], BASIC).with_keywords_in_any_case(BASIC_KEYWORDS),
    row(
        "monkey",
        &["monkey", "monkey2"],
        Syntax::code(&[line("'"), block("#rem", "\n#end").any_case().at(Placement::LineStart), DOUBLE.raw()])
            .operators(COMPARISONS),
    )
    .with_keywords_in_any_case(
        "and case class const continue default eachin else elseif end endif exit extends false \
             field for function global if import interface local method mod new next not null or \
             private property public repeat return select self step super then to true until wend while",
    ),
    row(
        "pascal",
        &["p", "pas"],
        Syntax::code(&[SLASHES, block("{", "}"), block("(*", "*)"), SINGLE.doubled()]).operators(COMPARISONS),
    )
    .with_aliases(&["delphi"])
    .with_keywords_in_any_case(
        "and array as begin case class const constructor destructor div do downto else end except \
             false file finalization finally for function goto if implementation in inherited \
             initialization interface is label mod nil not object of or override packed private \
             procedure program property protected public published raise record repeat set shl shr \
             string then to true try type unit until uses var virtual while with xor",
    ),
    row(
        "vbnet",
        &["vb"],
        BASIC.rules(&[line("'"), REM, between("$\"", "\"").doubled().holes(&["{"]), DOUBLE.doubled()]),
    )
    .with_aliases(&["vb.net"])
    .with_keywords_in_any_case(
        "addhandler addressof and andalso as async await boolean byref byval call case catch class \
             const continue ctype decimal dim directcast do double each else elseif end enum event exit \
             false finally for friend function get handles if implements imports in inherits integer \
             interface is isnot long loop me mod module mybase namespace new next not nothing object of \
             optional or orelse overloads overridable overrides partial private property protected \
             public raiseevent readonly return select set shared static step string structure sub then \
             throw to true try typeof until using when while with xor",
    )
    .with_imports(&["Imports PATH MAYBE = PATH", "imports PATH MAYBE = PATH"]),
    row("visual-basic", &["vba", "vbs"], BASIC)
        .with_aliases(&["vbscript"])
        .with_keywords_in_any_case(BASIC_KEYWORDS),
    row(
        "xojo",
        &["xojo_code", "xojo_menu", "xojo_report", "xojo_script", "xojo_toolbar", "xojo_window"],
        BASIC.rules(&[SLASHES, line("'"), REM, DOUBLE.doubled()]),
    )
    .with_keywords_in_any_case(BASIC_KEYWORDS),
];
