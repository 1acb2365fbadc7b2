//! The comment in which a Python file names its encoding (PEP 263).

use std::sync::LazyLock;

use encoding_rs::Encoding;
use regex::bytes::Regex;

/// On the first line, or on the second below a comment or a blank line.
pub const PATTERN: &str = r"(?:[ \t\f]*(?:#.*)?\r?\n)??[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)";

/// Python's names that the Encoding Standard spells in another way than by `-` and `_`.
const ALIASES: [(&str, &str); 5] =
    [("cp932", "shift_jis"), ("cp936", "gbk"), ("cp949", "euc-kr"), ("cp950", "big5"), ("mac-roman", "mac")];

static COOKIE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(&format!("(?-u)^{PATTERN}")).expect("it is valid"));

pub fn encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let name = str::from_utf8(COOKIE.captures(bytes)?.get(1)?.as_bytes()).ok()?.to_ascii_lowercase();
    let name = name.replace('_', "-");
    let alias = ALIASES.iter().find(|(python, _)| *python == name).map(|(_, label)| (*label).to_owned());
    // `latin-1-unix` is how Emacs names the line ends too.
    let name = ["-unix", "-dos"].iter().find_map(|ends| name.strip_suffix(ends)).unwrap_or(&name);
    let mut labels = alias.into_iter().chain([name.to_owned(), name.replace('-', "")]);
    labels
        .find_map(|label| Encoding::for_label_no_replacement(label.as_bytes()))
        .map(Encoding::output_encoding)
}
