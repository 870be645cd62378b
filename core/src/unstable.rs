//! The stored formats, for the `standoff` command of this same release, which writes and draws them.
//!
//! This is no part of the stable API: any release may change it. The stored bytes themselves stay readable.

/// A baked model.
pub mod model {
    pub use crate::model::records::{
        BodyRecord, CornerRecord, Header, HullRecord, JointRecord, PartRecord, PieceRecord, Range, RestJointRecord,
        RestPairRecord, RestRecord, RuleRecord, UNCHECKED, WRAPPED,
    };
    pub use crate::model::sections::Sections;
}

/// Energy certificates, whose records are in [`crate::energy::format`].
pub mod energy {
    pub use crate::energy::sections::Sections;
}
