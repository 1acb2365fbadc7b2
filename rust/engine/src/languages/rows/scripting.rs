//! Dynamic languages and shells.

use super::*;

const FORMATTED: &[&str] = &["f", "F", "rf", "fr", "Rf", "fR", "rF", "Fr", "RF", "FR", "t", "rt", "tr"];

const PYTHON: Syntax = Syntax::code(&[
    HASH,
    TRIPLE_DOUBLE,
    TRIPLE_SINGLE,
    DOUBLE.holes(&["{"]).after(FORMATTED),
    SINGLE.holes(&["{"]).after(FORMATTED),
    DOUBLE,
    SINGLE,
])
.operators("== != <= >= += -= *= /= %= &= |= ^= @= << >> <<= >>= ** **= // //= -> := ...")
.string_prefixes(&["r", "b", "u", "f", "t", "rb", "br", "rf", "fr", "rt", "tr", "ur"])
.docstrings();

const RUBY: Syntax = Syntax::code(&[
    HASH,
    block("=begin", "\n=end").at(Place::Column(0)),
    DOUBLE.multiline().holes(&["#{"]),
    SINGLE.multiline(),
    BACKTICK.holes(&["#{"]),
    REGEX,
    scan("<<", Scanner::Heredoc(Heredoc::Tight)),
    scan("%", Scanner::PercentLiteral),
    scan("?", Scanner::PrefixedCharacter).at(Place::Detached),
    operator("$'"),
    operator("$\""),
    operator("$`"),
    operator("$/"),
])
.operators("== === != <= >= <=> =~ !~ && || &&= ||= += -= *= /= %= &= |= ^= << >> <<= >>= ** **= -> => :: .. ... &.")
.names("@$", "?!")
.bare_arguments()
.operand_keywords(&["and", "case", "elsif", "if", "in", "not", "or", "return", "then", "unless", "until", "when", "while"]);

const PHP: Syntax = Syntax::code(&[
    SLASHES,
    HASH,
    SLASH_STAR,
    operator("#["),
    DOUBLE.multiline().holes(&["{$"]),
    SINGLE.multiline(),
    BACKTICK,
    scan("<<<", Scanner::Heredoc(Heredoc::Php)),
    scan("?>", Scanner::InlineHtml),
])
.operators("== === != !== <> <= >= <=> && || ++ -- += -= *= /= %= .= &= |= ^= << >> <<= >>= ** **= -> ?-> => :: ?? ??= ... |>")
.names("$", "")
.prologue(Scanner::InlineHtml);

const SHELL: Syntax = Syntax::code(&[
    HASH.at(Place::WordStart),
    DOUBLE.multiline().holes(&["$(", "${"]),
    SINGLE.raw().multiline(),
    between("$'", "'").multiline(),
    operator("<<<"),
    scan("<<", Scanner::Heredoc(Heredoc::Shell)),
    scan("\\", Scanner::PrefixedCharacter),
])
.operators("== != <= >= && || ++ -- += -= << >> =~ ;; [[ ]] >& &> |& $# $? $@ $* $! $$ ## %% :- :=");

pub(super) const ROWS: &[Language] = &[
    row("bash", &["bash", "bats", "ksh", "sh", "zsh"], SHELL)
        .with_files(&[
            ".bash_aliases", ".bash_logout", ".bash_profile", ".bashrc", ".profile", ".zlogin", ".zprofile",
            ".zshenv", ".zshrc", "PKGBUILD",
        ])
        .with_aliases(&["shell", "shellscript"])
        .with_interpreters(&["ash", "bash", "bats", "dash", "ksh", "mksh", "sh", "zsh"])
        .with_keywords(
            "break case continue declare do done elif else esac eval exec exit export false fi for function if \
             in local readonly return select set shift then time trap true unset until while",
        ),
    row("php", &["php", "phtml"], PHP).with_interpreters(&["php"]).with_keywords_in_any_case(
        "abstract and array as bool break callable case catch class clone const continue declare default do \
         echo else elseif empty enddeclare endfor endforeach endif endswitch endwhile enum extends false final \
         finally float fn for foreach function global goto if implements include include_once instanceof \
         insteadof int interface isset list match namespace new null or parent print private protected public \
         readonly require require_once return self static string switch throw trait true try unset use var \
         void while xor yield $this",
    ),
    row("python", &["ipynb", "pxd", "pxi", "py", "pyi", "pyx"], PYTHON)
        .with_aliases(&["cython", "ipython", "ipython3", "py3", "python2", "python3"])
        .with_interpreters(&["pypy", "python", "uv"])
        .with_annotations()
        .with_keywords(
            "False None True and as assert async await break class continue def del elif else except finally \
             for from global if import in is lambda nonlocal not or pass raise return try while with yield",
        ),
    row("ruby", &["gemspec", "jbuilder", "podspec", "rake", "rb", "ru", "thor"], RUBY)
        .with_files(&[
            "Berksfile", "Brewfile", "Capfile", "Dangerfile", "Fastfile", "Gemfile", "Guardfile", "Podfile",
            "Rakefile", "Thorfile", "Vagrantfile",
        ])
        .with_interpreters(&["jruby", "ruby"])
        .with_keywords(
            "BEGIN END alias and begin break case class def defined? do else elsif end ensure false for if in \
             module next nil not or redo rescue retry return self super then true undef unless until when while \
             yield",
        ),
];
