//! An alignment as a table from which the differences of any two copies can be read, without the others.

use super::{Alignment, Member, Passage};

/// Some tokens of one copy. Those of another copy in the same column correspond to them. A column holds
/// either a hole, or tokens that are equal in all the copies that have a cell there.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Cell {
    pub column: usize,
    pub tokens: usize,
    /// How much deeper the statement that starts here is than in the column's first copy, if indentation
    /// counts. Otherwise 0.
    pub depth: i32,
}

/// For each copy, cells that hold all its tokens in order, in rising columns.
pub fn columns(copies: &[Passage]) -> Vec<Vec<Cell>> {
    // Most copies of an exact family differ in comments at most.
    if copies.windows(2).all(|two| two[0].is_same_code(&two[1])) {
        return copies
            .iter()
            .map(|copy| vec![Cell { column: 0, tokens: copy.tokens.len(), depth: 0 }])
            .collect();
    }
    let alignment = Alignment::new(copies);
    let mut table = vec![Vec::<Cell>::new(); copies.len()];
    let indentation_counts = alignment.indentation_counts();
    let (mut column, mut previous): (usize, &[Member]) = (0, &[]);
    for row in alignment.rows() {
        let depth_of = |member: &Member| alignment.depth(member.copy, member.statement);
        let depth =
            |member: &Member| if indentation_counts { depth_of(member) - depth_of(&row[0]) } else { 0 };
        let copy = |member: &Member| member.copy;
        let carries_on =
            row.iter().map(copy).eq(previous.iter().map(copy)) && row.iter().all(|member| depth(member) == 0);
        column += usize::from(!carries_on);
        for member in row {
            let (cells, tokens) = (&mut table[member.copy], &alignment.statement(member).tokens);
            if !carries_on {
                cells.push(Cell { column, tokens: 0, depth: depth(member) });
            }
            let shared_until = |nth: usize| member.holes.get(nth).map_or(tokens.end, |hole| hole.start);
            cells.last_mut().expect("the row has or continues a cell").tokens +=
                shared_until(0) - tokens.start;
            for (nth, hole) in member.holes.iter().enumerate() {
                let column = column + 2 * nth + 1;
                cells.push(Cell { column, tokens: hole.len(), depth: 0 });
                cells.push(Cell { column: column + 1, tokens: shared_until(nth + 1) - hole.end, depth: 0 });
            }
        }
        column += 2 * row[0].holes.len();
        previous = row;
    }
    table
}
