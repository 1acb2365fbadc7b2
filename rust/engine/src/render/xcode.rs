//! A compiler-style warning for each pair.

use std::io::{self, Write};

use super::Located;
use super::text::{pointed_at, printable, write_joined};
use crate::clone::Kind;

pub fn write(report: &Located, out: &mut dyn Write) -> io::Result<()> {
    let locations = report.locations;
    write_joined(&report.pairs, "", out, |pair, text| {
        let sides = pointed_at(pair);
        let [name, other_name] = sides.map(|side| printable(&report.source(side).file.name));
        let [here, other] = sides.map(|side| locations.of(side));
        let [lines, other_lines] = [here, other].map(|at| format!("{}-{}", at.start.line, at.end.line));
        write!(text, "{name}:{}:{}: warning: ", here.start.line, here.start.column)?;
        write!(
            text,
            "Found {} lines ({lines}) duplicated on file {other_name} ({other_lines})",
            here.line_count()
        )?;
        if pair.kind != Kind::Exact {
            write!(text, " [{}]", pair.kind.label())?;
        }
        writeln!(text, "{}", if pair.is_new { " [NEW]" } else { "" })
    })
}
