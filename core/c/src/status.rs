//! Why a call failed.

use core::ffi::c_char;

use standoff::guard::{BadPose, ChangeError, StartError};
use standoff::math::is_float_mode_default;
use standoff::mesh::MeshError;
use standoff::model::ModelError;
use standoff::response::ResolveError;

/// STANDOFF_OK, or why a call failed.
pub type standoff_status = i32;

pub const STANDOFF_OK: standoff_status = 0;
/// A pointer is null.
pub const STANDOFF_NULL: standoff_status = 1;
/// A pointer is not aligned for its type, or a guard's memory to STANDOFF_ALIGNMENT.
pub const STANDOFF_MISALIGNED: standoff_status = 2;
/// There is less memory than `standoff_memory_size` or `standoff_mesh_memory_size` gives, or less room for a mesh's
/// colliders or contacts than a call needs.
pub const STANDOFF_MEMORY_TOO_SMALL: standoff_status = 3;
/// `joints` is not the model's number of joints, `vertices` not the mesh's, or no array can have the given length.
pub const STANDOFF_WRONG_LENGTH: standoff_status = 4;
/// The guard was never set up, or its memory was copied or overwritten.
pub const STANDOFF_NOT_A_GUARD: standoff_status = 5;
/// The bytes are not a whole, undamaged model, or it reaches over 1,000 m.
pub const STANDOFF_BAD_MODEL: standoff_status = 6;
/// A later release baked the model.
pub const STANDOFF_NEWER_MODEL: standoff_status = 7;
/// A pose, size, margin, placement or point is NaN or out of range.
pub const STANDOFF_BAD_VALUE: standoff_status = 8;
/// There is no such joint or part.
pub const STANDOFF_NOT_FOUND: standoff_status = 9;
/// The change does not apply to this part as it is, such as moving a link.
pub const STANDOFF_WRONG_PART: standoff_status = 10;
/// The room that the scene reserved is used up.
pub const STANDOFF_FULL: standoff_status = 11;
/// A guard's or a mesh's memory overlaps another argument.
pub const STANDOFF_OVERLAP: standoff_status = 12;
/// No cloud of points is open for this call.
pub const STANDOFF_NO_CLOUD: standoff_status = 13;
/// This thread or interrupt flushes subnormal numbers to zero, or does not round to nearest.
pub const STANDOFF_FLOAT_MODE: standoff_status = 14;
/// The mesh was never set up, or its memory was copied or overwritten.
pub const STANDOFF_NOT_A_MESH: standoff_status = 15;
/// A face, a cable or a pin names a vertex that does not exist, or a vertex has no body.
pub const STANDOFF_BAD_INDEX: standoff_status = 16;
/// A collider's kind, size or pose is not valid, or it turns by half a circle.
pub const STANDOFF_BAD_COLLIDER: standoff_status = 17;
/// The mesh already crosses itself at the start of the step, or two of its cables touch.
pub const STANDOFF_STARTS_TANGLED: standoff_status = 18;
/// The mesh starts inside a collider.
pub const STANDOFF_STARTS_INSIDE: standoff_status = 19;
/// The colliders cannot go all the way. The results are written, but hold only for `progress` of their motion.
pub const STANDOFF_STOPPED_SHORT: standoff_status = 20;

pub type Outcome<T = ()> = Result<T, standoff_status>;

pub fn status(call: impl FnOnce() -> Outcome) -> standoff_status {
    call().err().unwrap_or(STANDOFF_OK)
}

pub fn of_model(error: ModelError) -> standoff_status {
    if matches!(error, ModelError::Newer(_)) { STANDOFF_NEWER_MODEL } else { STANDOFF_BAD_MODEL }
}

pub fn of_start(error: StartError) -> standoff_status {
    match error {
        StartError::Memory { .. } => STANDOFF_MEMORY_TOO_SMALL,
        StartError::TooLarge => STANDOFF_BAD_MODEL,
        StartError::FloatMode => STANDOFF_FLOAT_MODE,
        _ => STANDOFF_BAD_VALUE,
    }
}

pub fn of_change(error: ChangeError) -> standoff_status {
    match error {
        ChangeError::UnknownPart => STANDOFF_NOT_FOUND,
        ChangeError::WrongPart => STANDOFF_WRONG_PART,
        ChangeError::NoCloud => STANDOFF_NO_CLOUD,
        ChangeError::Full => STANDOFF_FULL,
        ChangeError::FloatMode => STANDOFF_FLOAT_MODE,
        _ => STANDOFF_BAD_VALUE,
    }
}

pub fn of_query(_: BadPose) -> standoff_status {
    if is_float_mode_default() { STANDOFF_BAD_VALUE } else { STANDOFF_FLOAT_MODE }
}

pub fn of_mesh(error: MeshError) -> standoff_status {
    match error {
        MeshError::Full(_) => STANDOFF_MEMORY_TOO_SMALL,
        MeshError::TooLarge | MeshError::Mismatch => STANDOFF_WRONG_LENGTH,
        MeshError::BadFace(_) | MeshError::BadCable(_) => STANDOFF_BAD_INDEX,
        _ => STANDOFF_BAD_VALUE,
    }
}

pub fn of_resolve(error: ResolveError) -> standoff_status {
    match error {
        ResolveError::Mesh(error) => of_mesh(error),
        ResolveError::BadBody(_) => STANDOFF_BAD_INDEX,
        ResolveError::BadCollider => STANDOFF_BAD_COLLIDER,
        ResolveError::StartsInside { .. } => STANDOFF_STARTS_INSIDE,
        _ => STANDOFF_BAD_VALUE,
    }
}

/// Says what a status means, in constant text that ends in a zero.
#[unsafe(no_mangle)]
pub extern "C" fn standoff_status_text(status: standoff_status) -> *const c_char {
    let text = match status {
        STANDOFF_OK => c"done",
        STANDOFF_NULL => c"a pointer is null",
        STANDOFF_MISALIGNED => c"a pointer is misaligned",
        STANDOFF_MEMORY_TOO_SMALL => c"the memory is too small; standoff_memory_size gives a guard's size",
        STANDOFF_WRONG_LENGTH => c"a length is wrong; a pose has a number for each joint, and a mesh 3 for each vertex",
        STANDOFF_NOT_A_GUARD => c"this is not a guard where standoff_init made it",
        STANDOFF_BAD_MODEL => c"the model is damaged or out of range; bake it again",
        STANDOFF_NEWER_MODEL => c"a later release baked the model; update this library",
        STANDOFF_BAD_VALUE => c"a number is NaN or out of range",
        STANDOFF_NOT_FOUND => c"there is no such joint or part",
        STANDOFF_WRONG_PART => c"the change does not apply to this part as it is",
        STANDOFF_FULL => c"no room is left; reserve more under [room] in the scene",
        STANDOFF_OVERLAP => c"the memory overlaps another argument",
        STANDOFF_NO_CLOUD => c"no cloud of points is open; call standoff_begin_points first",
        STANDOFF_FLOAT_MODE => c"the floating-point mode flushes to zero or does not round to nearest",
        STANDOFF_NOT_A_MESH => c"this is not a mesh where standoff_mesh_init made it",
        STANDOFF_BAD_INDEX => c"an index names a vertex or a body that does not exist",
        STANDOFF_BAD_COLLIDER => c"a collider's kind, size or pose is not valid",
        STANDOFF_STARTS_TANGLED => c"the mesh already intersects itself; untangle it first",
        STANDOFF_STARTS_INSIDE => c"the mesh starts inside a collider",
        STANDOFF_STOPPED_SHORT => c"the result holds only if the colliders stop at the report's progress",
        _ => c"an unknown status",
    };
    text.as_ptr()
}
