//! A sampled field: checked once, then read in place from flash.

use core::fmt;

use bytemuck::{Pod, Zeroable};

use super::{Field, Sample};
use crate::math::{Vec3, clamp, max, sqrt};
use crate::stored::{CHECKSUM, starts_like, take, take_one};

const MAGIC: [u8; 8] = *b"STANDSDF";
const VERSION: u32 = 1;
/// Nodes along an axis. The bytes of a full cube of them can still be counted in 32 bits.
const MOST_NODES: u32 = 1024;
/// Half the diagonal of a unit cell, rounded up: the most that interpolating a distance is off, in cells.
const INTERPOLATION_ERROR: f32 = 0.867;

/// The start of every version of the format.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
struct Preamble {
    magic: [u8; 8],
    version: u32,
    /// CRC-32 of the header and the nodes.
    checksum: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
struct Header {
    nodes: [u32; 3],
    origin: Vec3,
    cell: f32,
    /// The metres in one count of a node's `i16`.
    unit: f32,
}

/// Where a grid's nodes lie. They are stored with x running fastest, then y, then z.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Lattice {
    /// How many there are along each axis, from 2 to 1,024.
    pub nodes: [u32; 3],
    /// The first node, in metres.
    pub origin: Vec3,
    /// The metres between neighbours.
    pub cell: f32,
}

impl Lattice {
    /// The number of nodes, or `None` if a count or a length is out of range.
    fn count(&self) -> Option<usize> {
        let is_sound = self.nodes.iter().all(|nodes| (2..=MOST_NODES).contains(nodes))
            && self.origin.is_finite()
            && is_length(self.cell);
        is_sound.then(|| self.nodes.iter().map(|&nodes| nodes as usize).product())
    }

    /// The bytes that a grid on this lattice takes, or `None` if a count or a length is out of range.
    pub fn bytes(&self) -> Option<usize> {
        Some(size_of::<Preamble>() + size_of::<Header>() + 2 * self.count()?)
    }
}

fn is_length(value: f32) -> bool {
    value.is_normal() && value > 0.0
}

/// Why bytes are not a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum GridError {
    /// They do not start as a grid does.
    NotAGrid,
    /// They have this format version, which a later release wrote.
    Newer(u32),
    /// They end early.
    Truncated,
    /// They do not match their checksum.
    Corrupt,
    /// A count, a length or a distance is out of range.
    Invalid,
}

impl fmt::Display for GridError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotAGrid => f.write_str("not a baked distance grid"),
            Self::Newer(version) => write!(f, "grid format {version} is newer than this release reads ({VERSION})"),
            Self::Truncated => f.write_str("the grid is truncated"),
            Self::Corrupt => f.write_str("the grid is corrupt: its checksum does not match"),
            Self::Invalid => f.write_str("a count, a length or a distance of the grid is out of range"),
        }
    }
}

impl core::error::Error for GridError {}

/// What `standoff sdf` wrote: the field of a closed mesh, interpolated between the nodes of a lattice around it.
#[derive(Clone, Copy)]
pub struct Grid<'a> {
    lattice: Lattice,
    unit: f32,
    nodes: &'a [[u8; 2]],
}

impl<'a> Grid<'a> {
    /// Checks a grid, in time linear in its size. The bytes need no alignment, and any after its end are ignored.
    ///
    /// # Errors
    /// If the bytes are not a whole, undamaged grid of a format that this release knows.
    pub fn from_bytes(mut bytes: &'a [u8]) -> Result<Self, GridError> {
        if !starts_like(bytes, &MAGIC) {
            return Err(GridError::NotAGrid);
        }
        let preamble: &Preamble = take_one(&mut bytes).ok_or(GridError::Truncated)?;
        match preamble.version {
            0 => return Err(GridError::Corrupt),
            VERSION => {}
            newer => return Err(GridError::Newer(newer)),
        }
        let content = bytes;
        let &Header { nodes, origin, cell, unit } = take_one(&mut bytes).ok_or(GridError::Truncated)?;
        let lattice = Lattice { nodes, origin, cell };
        let count = lattice.count().filter(|_| is_length(unit)).ok_or(GridError::Invalid)?;
        let nodes = take(&mut bytes, count).ok_or(GridError::Truncated)?;
        let content = content.get(..size_of::<Header>() + size_of_val(nodes)).ok_or(GridError::Truncated)?;
        if CHECKSUM.checksum(content) != { preamble.checksum } {
            return Err(GridError::Corrupt);
        }
        Ok(Self { lattice, unit, nodes })
    }

    /// Stores one distance for each node, in metres, in the first [`Lattice::bytes`] of `out`. Linear in the nodes.
    ///
    /// # Errors
    /// `Invalid` for a lattice out of range or distances that are too few, too many or not finite; `Truncated` if
    /// `out` is too short.
    pub fn encode(lattice: Lattice, distances: &[f32], out: &'a mut [u8]) -> Result<Self, GridError> {
        if lattice.count() != Some(distances.len()) || !distances.iter().all(|distance| distance.is_finite()) {
            return Err(GridError::Invalid);
        }
        let out = out.get_mut(..lattice.bytes().ok_or(GridError::Invalid)?).ok_or(GridError::Truncated)?;
        let (preamble, content) = out.split_at_mut_checked(size_of::<Preamble>()).ok_or(GridError::Truncated)?;
        let Lattice { nodes, origin, cell } = lattice;
        let unit = distances.iter().fold(cell, |most, distance| max(most, distance.abs())) / f32::from(i16::MAX);
        let header = Header { nodes, origin, cell, unit };
        let counts = distances.iter().map(|distance| (distance / unit + 0.5_f32.copysign(*distance)) as i16);
        let bytes = bytemuck::bytes_of(&header).iter().copied().chain(counts.flat_map(i16::to_le_bytes));
        content.iter_mut().zip(bytes).for_each(|(slot, byte)| *slot = byte);
        let start = Preamble { magic: MAGIC, version: VERSION, checksum: CHECKSUM.checksum(content) };
        preamble.iter_mut().zip(bytemuck::bytes_of(&start)).for_each(|(slot, byte)| *slot = *byte);
        Self::from_bytes(out)
    }

    /// Where the nodes lie.
    pub fn lattice(&self) -> Lattice {
        self.lattice
    }

    /// The most, in metres, that a sample within the lattice differs from the true distance. Beyond the lattice a
    /// sample may be lower than that, but not higher. Add it to the gap where a point must clear the true surface.
    pub fn error(&self) -> f32 {
        INTERPOLATION_ERROR * self.lattice.cell + self.unit
    }

    fn node(&self, index: usize) -> f32 {
        self.nodes.get(index).map_or(f32::NAN, |&bytes| f32::from(i16::from_le_bytes(bytes)))
    }
}

/// A coordinate's place along one axis of the lattice, in cells.
struct Place {
    cell: usize,
    fraction: f32,
    beyond: f32,
}

impl Place {
    fn new(coordinate: f32, nodes: u32) -> Self {
        let within = clamp(coordinate, 0.0, nodes.saturating_sub(1) as f32);
        let cell = (within as u32).min(nodes.saturating_sub(2));
        Self { cell: cell as usize, fraction: within - cell as f32, beyond: coordinate - within }
    }

    fn blend(&self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.fraction
    }
}

impl Field for Grid<'_> {
    fn sample(&self, point: Vec3) -> Sample {
        let Lattice { nodes: [nx, ny, nz], origin, cell } = self.lattice;
        let at = (point - origin) * (1.0 / cell);
        if !at.is_finite() {
            return Sample::UNKNOWN;
        }
        let (x, y, z) = (Place::new(at.x, nx), Place::new(at.y, ny), Place::new(at.z, nz));
        let (row, layer) = (nx as usize, nx as usize * ny as usize);
        let along_x = |first: usize| {
            let (low, high) = (self.node(first), self.node(first + 1));
            (x.blend(low, high), high - low)
        };
        let along_y = |first: usize| {
            let (low, high) = (along_x(first), along_x(first + row));
            (y.blend(low.0, high.0), y.blend(low.1, high.1), high.0 - low.0)
        };
        let first = x.cell + row * y.cell + layer * z.cell;
        let (low, high) = (along_y(first), along_y(first + layer));
        let distance = z.blend(low.0, high.0) * self.unit;
        let slope = Vec3::new(z.blend(low.1, high.1), z.blend(low.2, high.2), high.0 - low.0);
        let gradient = slope.normalized().unwrap_or(Vec3::Z);

        // The solid lies within the lattice, so the way to it turns by no more than a right angle at the border.
        let beyond = Vec3::new(x.beyond, y.beyond, z.beyond) * cell;
        if beyond == Vec3::ZERO || distance < 0.0 {
            return Sample { distance: distance + beyond.length(), gradient };
        }
        Sample {
            distance: sqrt(beyond.length_squared() + distance * distance),
            gradient: (beyond + gradient * distance).normalized().unwrap_or(gradient),
        }
    }
}

impl fmt::Debug for Grid<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Grid").field(&self.lattice).finish()
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Grid<'_> {
    fn format(&self, formatter: defmt::Formatter) {
        defmt::write!(formatter, "Grid({})", self.lattice);
    }
}
