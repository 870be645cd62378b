//! Rigid placements with a vector register for each column, and the kinematics in them.
//!
//! The small functions that are never inlined end by storing whole columns. Without that, the compiler splits them into scalars.

use bytemuck::{Pod, Zeroable};

use crate::guard::proof::Piece;
use crate::math::{Lanes, Pose, Rotation, Vec3};
use crate::model::records::BodyRecord;

/// A [`Pose`] whose columns have a fourth lane, which means nothing.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Frame {
    pub axes: Axes,
    pub origin: Lanes,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Axes(pub [Lanes; 3]);

impl Axes {
    #[inline(always)]
    pub fn apply(&self, v: Vec3) -> Lanes {
        let [x, y, z] = self.0;
        x * v.x + y * v.y + z * v.z
    }

    #[inline(always)]
    pub fn abs(&self) -> Self {
        let [x, y, z] = self.0;
        Self([x.abs(), y.abs(), z.abs()])
    }
}

impl Frame {
    pub const IDENTITY: Self = Self {
        axes: Axes([Lanes([1.0, 0.0, 0.0, 0.0]), Lanes([0.0, 1.0, 0.0, 0.0]), Lanes([0.0, 0.0, 1.0, 0.0])]),
        origin: Lanes([0.0; 4]),
    };

    #[inline(always)]
    pub fn apply(&self, point: Vec3) -> Lanes {
        self.axes.apply(point) + self.origin
    }

    #[inline(always)]
    pub fn compose(&self, inner: &Pose) -> Self {
        let (axes, Rotation { x, y, z }) = (&self.axes, inner.rotation);
        Self { axes: Axes([axes.apply(x), axes.apply(y), axes.apply(z)]), origin: self.apply(inner.translation) }
    }

    /// Where a piece of this body is.
    #[inline(never)]
    pub fn place(&self, piece: &Piece) -> Self {
        self.compose(&piece.local)
    }

    /// The axes that turn a vector into this frame.
    #[inline(never)]
    pub fn inverse(&self) -> Axes {
        let ([Lanes(x), Lanes(y), Lanes(z)], Lanes(w)) = (self.axes.0, self.origin);
        Axes([Lanes([x[0], y[0], z[0], w[0]]), Lanes([x[1], y[1], z[1], w[1]]), Lanes([x[2], y[2], z[2], w[2]])])
    }

    /// This placement within another frame, from that frame's inverse and origin.
    #[inline(never)]
    pub fn within(&self, inverse: &Axes, origin: &Lanes) -> Self {
        let (into, [x, y, z]) = (|v: Lanes| inverse.apply(v.xyz()), self.axes.0);
        Self { axes: Axes([into(x), into(y), into(z)]), origin: into(self.origin - *origin) }
    }

    #[inline(always)]
    pub fn pose(&self) -> Pose {
        let [x, y, z] = self.axes.0;
        Pose { rotation: Rotation { x: x.xyz(), y: y.xyz(), z: z.xyz() }, translation: self.origin.xyz() }
    }

    /// The frame of a body that hangs from this one.
    #[inline(always)]
    pub fn child(&self, body: &BodyRecord, [amount, sin, cos]: [f32; 3]) -> Self {
        let Self { axes: Axes([x, y, z]), origin } = self.compose(&body.origin());
        if body.slides == 0 {
            Self { axes: Axes([x * cos + y * sin, y * cos - x * sin, z]), origin }
        } else {
            Self { axes: Axes([x, y, z]), origin: origin + z * amount }
        }
    }
}

/// How far each of four bodies has turned or slid, with the sine and cosine of that.
pub struct Amounts([Lanes; 3]);

impl Amounts {
    #[inline(always)]
    pub fn of<'b>(
        bodies: impl Iterator<Item = Option<&'b BodyRecord>>,
        position: impl Fn(usize) -> Option<f32>,
    ) -> Option<Self> {
        let mut amounts = [0.0; 4];
        for (amount, body) in amounts.iter_mut().zip(bodies) {
            let body = body?;
            *amount = body.gain * position(body.joint as usize)? + body.offset;
        }
        let [a, b, c, d] = amounts;
        Some(Self::with_sines(a, b, c, d))
    }

    /// An array would come through memory, which stalls.
    #[inline(never)]
    fn with_sines(a: f32, b: f32, c: f32, d: f32) -> Self {
        let amounts = Lanes([a, b, c, d]);
        let [sines, cosines] = amounts.sin_cos();
        Self([amounts, sines, cosines])
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Option<[f32; 3]> {
        let [amounts, sines, cosines] = &self.0;
        Some([*amounts.0.get(lane)?, *sines.0.get(lane)?, *cosines.0.get(lane)?])
    }
}

/// Works out every frame after the first, which is the base's.
#[inline(always)]
pub fn place_bodies(
    bodies: &[BodyRecord],
    position: impl Fn(usize) -> Option<f32>,
    frames: &mut [Frame],
) -> Option<()> {
    let mut number = 0;
    for four in bodies.chunks(4) {
        let amounts = Amounts::of(four.iter().map(Some), &position)?;
        for (lane, body) in four.iter().enumerate() {
            number += 1;
            *frames.get_mut(number)? = frames.get(body.parent as usize)?.child(body, amounts.get(lane)?);
        }
    }
    Some(())
}
