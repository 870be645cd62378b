//! What the command and the C and Python interfaces of this same release need of the core, such as the stored formats.
//!
//! This is no part of the stable API: any release may change it. The stored bytes themselves stay readable.

/// A baked model.
pub mod model {
    pub use crate::model::records::{
        Additions, BodyRecord, CornerRecord, GainRecord, Header, HullRecord, JointRecord, MomentRecord, PartRecord,
        PieceRecord, Range, Resources, ResponseRecord, RestJointRecord, RestPairRecord, RestRecord, RuleRecord,
        TuningRecord, UNCHECKED, WRAPPED,
    };
    pub use crate::model::sections::Sections;
}

/// The servo model, which `standoff identify` runs as the guard does.
pub mod servo {
    pub use crate::servo::{Follower, Transition, error, sag};
}

/// The check of a mesh's start state.
pub mod response {
    pub use crate::response::start::{Start, check_start};
}

/// Energy certificates, whose records are in [`crate::energy::format`].
pub mod energy {
    pub use crate::energy::sections::Sections;
}
