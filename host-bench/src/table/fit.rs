//! The plane on which the gripper's lowest points most nearly lie.

use glam::{DAffine3, DMat2, DVec2, DVec3};

use super::shapes::{Shapes, Touch};
use crate::robot::Robot;

/// The most tilts that are tried, and the radians under which one is not worth trying.
const MOST_TILTS: usize = 200;
const LEAST_TILT: f64 = 1e-9;

pub struct Plane {
    /// Of unit length, to the free side.
    pub normal: DVec3,
    /// The mean of the touching points.
    pub centre: DVec3,
    /// One for each pose.
    pub touches: Vec<Touch>,
}

impl Plane {
    /// Least squares by Gauss-Newton, from `up`. Which point is lowest depends on the normal, so each step finds them anew.
    pub fn fit(robot: &Robot, gripper: &Shapes, poses: &[Vec<f64>], up: DVec3) -> Self {
        let frames: Vec<_> = poses.iter().map(|pose| robot.link_poses(pose)).collect();
        let mut best = Self::facing(up, gripper, &frames);
        let mut tilt = best.slope();
        for _ in 0..MOST_TILTS {
            if !tilt.is_finite() || tilt.length() < LEAST_TILT {
                break;
            }
            let next = Self::facing((best.normal - tilt).normalize(), gripper, &frames);
            if next.scatter() < best.scatter() { (tilt, best) = (next.slope(), next) } else { tilt /= 2.0 }
        }
        best
    }

    /// Metres by which a point lies over it.
    pub fn height(&self, point: DVec3) -> f64 {
        (point - self.centre).dot(self.normal)
    }

    pub fn residuals(&self) -> impl Iterator<Item = f64> {
        self.touches.iter().map(|touch| self.height(touch.point))
    }

    /// The root mean square of the residuals.
    pub fn scatter(&self) -> f64 {
        (self.residuals().map(|residual| residual * residual).sum::<f64>() / self.count()).sqrt()
    }

    /// The root mean square of the touching points' distances from the nearest line along the plane.
    pub fn width(&self) -> f64 {
        let DMat2 { x_axis: x, y_axis: y } = self.moments() / self.count();
        ((x.x + y.y) / 2.0 - DVec2::new((x.x - y.y) / 2.0, x.y).length()).max(0.0).sqrt()
    }

    /// The standard error of its height, at worst, this far from its centre. Three poses give none.
    pub fn standard_error(&self, distance: f64) -> Option<f64> {
        let spare = self.count() - 3.0;
        (spare > 0.0).then(|| self.scatter() * ((1.0 + (distance / self.width()).powi(2)) / spare).sqrt())
    }

    fn facing(normal: DVec3, gripper: &Shapes, frames: &[Vec<DAffine3>]) -> Self {
        let touches: Vec<_> = frames.iter().filter_map(|frames| gripper.lowest(frames, normal)).collect();
        let centre = touches.iter().map(|touch| touch.point).sum::<DVec3>() / touches.len() as f64;
        Self { normal, centre, touches }
    }

    fn count(&self) -> f64 {
        self.touches.len() as f64
    }

    /// The touching points along the plane, from its centre.
    fn places(&self) -> impl Iterator<Item = DVec2> {
        let (x, y) = self.normal.any_orthonormal_pair();
        self.touches
            .iter()
            .map(move |touch| DVec2::new(x.dot(touch.point - self.centre), y.dot(touch.point - self.centre)))
    }

    fn moments(&self) -> DMat2 {
        self.places().map(|place| DMat2::from_cols(place * place.x, place * place.y)).sum()
    }

    /// The direction along the plane in which the residuals rise, as long as their slope. Not finite on one line.
    fn slope(&self) -> DVec3 {
        let rise: DVec2 = self.places().zip(self.residuals()).map(|(place, residual)| place * residual).sum();
        let (slope, (x, y)) = (self.moments().inverse() * rise, self.normal.any_orthonormal_pair());
        x * slope.x + y * slope.y
    }
}
