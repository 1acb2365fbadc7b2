//! Pairs in, meaning out: what is noise, which pairs are one duplication, and what a change did to them.

pub mod changes;
pub mod details;
pub mod families;
pub mod file_figures;
pub mod locate;
pub mod noise;
