//! The formats that users have stored. Each module is frozen, with its own word lists: what it computes for a
//! given file may never change.

pub mod baseline_v2;
pub mod family_id_v1;
pub mod jscpd_hash;
pub mod misread;
