//! Whose project it is, so that files with another's copyright notice can be known as borrowed.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::languages::Purpose;
use crate::model::Holder;
use crate::select::read_inside;
use crate::source::Source;

/// Where notices are the rule, the owner is named by this share of them, and by at least this many.
const OWNER_SHARE: f32 = 0.8;
const OWNER_NOTICES: usize = 10;
const LICENCE_FILES: [&str; 3] = ["LICENSE", "LICENSE.md", "LICENSE.txt"];

/// `None` where that is unknown, or many share the copyright.
pub fn of(project: &Path, sources: &[Arc<Source>]) -> Option<Holder> {
    let code = || sources.iter().filter(|source| source.file.format.language.purpose == Purpose::Code);
    let mut notices = FxHashMap::<Holder, usize>::default();
    for holder in code().filter_map(|source| source.holder) {
        *notices.entry(holder).or_default() += 1;
    }
    let total: usize = notices.values().sum();
    if 2 * total < code().count() {
        return licensor(project);
    }
    let needed = OWNER_NOTICES.max((OWNER_SHARE * total as f32).ceil() as usize);
    notices.into_iter().find_map(|(holder, count)| (count >= needed).then_some(holder))
}

fn licensor(project: &Path) -> Option<Holder> {
    let holder = Holder::of(&LICENCE_FILES.iter().find_map(|name| read_inside(project, name))?);
    // The GNU licences open with the notice for their own text.
    holder.filter(|_| holder != Holder::of("Copyright Free Software Foundation"))
}
