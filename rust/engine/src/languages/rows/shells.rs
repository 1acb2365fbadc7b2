//! Shells, build files and other command languages.

use super::*;

const SHELL: Syntax = Syntax::code(&[
    SPACED_HASH,
    DOUBLE.multiline().holes(&["$(", "${"]),
    SINGLE.raw().multiline(),
    between("$'", "'").multiline(),
    operator("<<<"),
    scan("<<", Scanner::Heredoc(Heredoc::Shell)),
    ESCAPED_MARK,
])
.operators("== != <= >= && || ++ -- += -= << >> =~ ;; [[ ]] >& &> |& $# $? $@ $* $! $$ ## %% :- :=");

const BATCH: Syntax = Syntax::code(&[
    line("rem").any_case().at(Placement::WordStart),
    line("@rem").any_case(),
    line("::").at(Placement::LineStart),
    DOUBLE.raw(),
]);

const CMAKE: Syntax = Syntax::code(&[
    HASH,
    block("#[[", "]]"),
    scan("#[", Scanner::LongBracket),
    scan("[", Scanner::LongBracket).at(Placement::Detached),
    DOUBLE.multiline(),
    ESCAPED_MARK,
]);

const POWERSHELL: Syntax = Syntax::code(&[
    HASH.at(Placement::Detached),
    block("<#", "#>"),
    between("@\"", "\n\"@").raw().multiline(),
    between("@'", "\n'@").raw().multiline(),
    DOUBLE.escape(Escape::With(b'`')).multiline().holes(&["$("]),
    SINGLE.doubled().multiline(),
    scan("`", Scanner::PrefixedCharacter),
])
.names("$", "-");

/// Commands with bare words, whose strings stay on one line.
const COMMANDS: Syntax = Syntax::code(&[SPACED_HASH, DOUBLE, DETACHED_SINGLE.raw(), ESCAPED_MARK]);

const BASH_DEFINITIONS: &Definitions = &Definitions {
    style: DefinitionStyle::Shell,
    functions: &["function"],
    punctuated_names: true,
    ..Definitions::BRACES
};

const POWERSHELL_DEFINITIONS: &Definitions =
    &Definitions { functions: &["function"], punctuated_names: true, ..Definitions::BRACES };

pub(super) const ROWS: &[Language] = &[
    row(
        "awk",
        &["awk"],
        Syntax::code(&[HASH, DOUBLE, REGEX]).operand_keywords(&["print", "return"]).bare_arguments(),
    )
    .with_interpreters(&["awk", "gawk", "mawk", "nawk"])
    .with_keywords(
        "BEGIN END break continue delete do else exit for function getline if in next nextfile \
             print printf return while",
    )
    .with_definitions(&Definitions { functions: &["function"], ..Definitions::BRACES }),
    row("bash", &["bash", "bats", "ksh", "sh", "zsh"], SHELL)
        .with_files(&[
            ".bash_aliases",
            ".bash_logout",
            ".bash_profile",
            ".bashrc",
            ".profile",
            ".zlogin",
            ".zprofile",
            ".zshenv",
            ".zshrc",
            "PKGBUILD",
        ])
        .with_aliases(&["shell", "shellscript"])
        .with_interpreters(&["ash", "bash", "bats", "dash", "ksh", "mksh", "sh", "zsh"])
        .with_keywords(
            "break case continue declare do done elif else esac eval exec exit export false fi for \
             function if in local readonly return select set shift then time trap true unset until \
             while",
        )
        .with_definitions(BASH_DEFINITIONS)
        .with_naming(naming::SHELL),
    row("batch", &["bat", "cmd"], BATCH).with_aliases(&["dosbatch"]).with_keywords_in_any_case(
        "call defined do echo else endlocal equ errorlevel exist exit for geq goto gtr if in leq \
             lss neq not set setlocal shift",
    ),
    row("cmake", &["cmake"], CMAKE).with_files(&["CMakeLists.txt"]).with_keywords_in_any_case(
        "and break continue else elseif endforeach endfunction endif endmacro endwhile false \
             foreach function if macro not off on or return set true while",
    ),
    row("docker", &["containerfile", "dockerfile"], COMMANDS)
        .with_files(&["Containerfile", "Dockerfile"])
        .with_keywords_in_any_case(
            "add arg as cmd copy entrypoint env expose from healthcheck label maintainer onbuild run \
             shell stopsignal user volume workdir",
        ),
    row(
        "makefile",
        &["mak", "make", "mk"],
        Syntax::code(&[HASH, operator("$#"), operator("$$"), DOUBLE, DETACHED_SINGLE.raw(), ESCAPED_MARK])
            .operators(":= ::= ?= += != && || :: >> $@ $< $^ $*"),
    )
    .with_files(&["BSDmakefile", "GNUmakefile", "Makefile", "makefile"])
    .with_interpreters(&["make"])
    .with_keywords(
        "define else endef endif export ifdef ifeq ifndef ifneq include override undefine unexport \
             vpath",
    ),
    row(
        "nsis",
        &["nsh", "nsi"],
        Syntax::code(&[
            SEMICOLON,
            SPACED_HASH,
            SLASH_STAR.at(Placement::WordStart),
            DOUBLE.raw(),
            DETACHED_SINGLE.raw(),
            BACKTICK.raw(),
        ])
        .names("$!", ""),
    )
    .with_keywords_in_any_case(
        "!define !else !endif !ifdef !include !insertmacro !macro !macroend call false function \
             functionend goto return section sectionend true var",
    ),
    row("powershell", &["ps1", "psd1", "psm1"], POWERSHELL)
        .with_aliases(&["ps", "pwsh"])
        .with_interpreters(&["powershell", "pwsh"])
        .with_keywords_in_any_case(
            "$false $null $true begin break catch class continue do dynamicparam else elseif end enum \
             exit filter finally for foreach function if in param process return switch throw trap try \
             until using while",
        )
        .with_definitions(POWERSHELL_DEFINITIONS)
        .with_naming(naming::POWERSHELL),
    row(
        "shell-session",
        &["sh-session"],
        Syntax::prose(&[DOUBLE.at(Placement::WordStart), SINGLE.raw().at(Placement::WordStart)]),
    )
    .with_aliases(&["console", "shellsession"])
    .with_purpose(Purpose::Prose),
    row("tcl", &["tcl"], Syntax::code(&[LEADING_HASH, line(";#"), DOUBLE, ESCAPED_MARK]).names("$", ""))
        .with_interpreters(&["expect", "tclsh", "wish"])
        .with_keywords(
            "break catch continue else elseif eval expr false for foreach global if incr namespace \
             package proc return set switch then true try unset uplevel upvar variable while",
        )
        .with_naming(naming::TCL),
    row(
        "vim",
        &["vim"],
        Syntax::code(&[
            line("\"").at(Placement::LineStart),
            scan("\"", Scanner::StringOrComment),
            SPACED_HASH,
            SINGLE.doubled(),
        ])
        .names("", "#"),
    )
    .with_files(&[".exrc", ".gvimrc", ".vimrc", "_vimrc", "gvimrc", "vimrc"])
    .with_aliases(&["viml", "vimscript"])
    .with_keywords(
        "augroup autocmd break call catch command continue def echo else elseif enddef endfor \
             endfunction endif endtry endwhile execute finally finish for function if in let return set \
             throw try unlet var while",
    ),
];
