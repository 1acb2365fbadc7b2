//! The pmd-cpd report in jscpd's form, with the attributes of PMD's own that jscpd leaves out.

use std::borrow::Cow;
use std::io::{self, Write};

use super::Located;
use super::text::{spell_out, write_joined};
use crate::clone::Fragment;

pub fn write(report: &Located, out: &mut dyn Write) -> io::Result<()> {
    let locations = report.locations;
    out.write_all(b"<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<pmd-cpd>\n")?;
    write_joined(&report.pairs, "", out, |pair, text| {
        let (lines, kind) = (locations.of(pair.original).line_count(), pair.kind.label());
        writeln!(text, r#"  <duplication lines="{lines}" tokens="{}" kind="{kind}">"#, pair.tokens)?;
        let fragments = pair.sides().map(|side| code_fragment(locations.excerpt(side)));
        for (side, fragment) in pair.sides().into_iter().zip(&fragments) {
            open_file(report, side, text)?;
            writeln!(text, "      {fragment}\n    </file>")?;
        }
        writeln!(text, "    {}\n  </duplication>", fragments[0])
    })?;
    out.write_all(b"</pmd-cpd>\n")
}

fn open_file(report: &Located, side: Fragment, text: &mut Vec<u8>) -> io::Result<()> {
    let (source, at) = (report.source(side), report.locations.of(side));
    let path = attribute(&source.file.name);
    write!(text, r#"    <file path="{path}" line="{}" endline="{}""#, at.start.line, at.end.line)?;
    if at.has_columns(source) {
        write!(text, r#" column="{}" endcolumn="{}""#, at.start.utf16_column + 1, at.end.utf16_column + 1)?;
    }
    writeln!(text, ">")
}

fn code_fragment(code: &str) -> String {
    format!("<codefragment><![CDATA[{}]]></codefragment>", legal(code).replace("]]>", "]]]]><![CDATA[>"))
}

fn attribute(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in legal(text).chars() {
        match character {
            // A parser would turn the last three into spaces.
            '&' | '<' | '>' | '"' | '\t' | '\n' | '\r' => escaped += &format!("&#{};", u32::from(character)),
            _ => escaped.push(character),
        }
    }
    escaped
}

/// XML 1.0 cannot hold most controls, even as references, and discourages the rest.
fn legal(text: &str) -> Cow<'_, str> {
    spell_out(text, |c| {
        c.is_control() && !matches!(c, '\t' | '\n' | '\r') || matches!(c, '\u{fffe}' | '\u{ffff}')
    })
}
