//! The proof that a plane keeps two pieces apart in every pose of a [`Tube`]. `docs/safety.md` gives the argument.

use super::*;

/// A joint whose axis is within this sine of a plane's normal is upright.
const UPRIGHT: f32 = 0.05;

impl Encounter<'_> {
    /// A lower bound on the gap in every pose of a span's tube, whose joint box the terms give, from any unit `normal`.
    /// No more work goes into a bound of `enough`. `docs/safety.md` gives the argument.
    #[inline(never)]
    pub fn along_tube(
        &self,
        normal: Vec3,
        corners: [u8; 2],
        enough: f32,
        tube: (&[Term], Lines),
        budget: &mut Budget,
    ) -> Option<f32> {
        let (terms, (courses, span)) = tube;
        let (centre, skew, (rounding, tilt)) = (self.mover.pose.translation, 2.0 * self.angular_error, self.doubts());
        // Adds any amount within `half` of `middle` of a motion. The size of a point's slope is at most `top`, plus
        // `share` of what it has more than the centre.
        let mut chords = Chords::new(normal);
        let mut add = |across: Vec3, slope: f32, [middle, half]: [f32; 2]| {
            let top = max(slope.abs(), across.length() * self.reach * ROUND_UP + rounding);
            let chord = [middle * slope - half * top, middle - half * slope / top];
            chords.add(across, chord);
            if top > slope.abs() {
                chords.offer(across, chord, [middle - half, middle + half].map(|end| [end * slope, end]));
            }
            (top, slope / top)
        };
        // What a link that ends within `reach` of `way` loses beyond the first order. One that hangs can only swing up.
        let swing = |way: Vec3, reach: f32, [angle, twist, spin, tilt]: [f32; 4]| {
            let (length, rise) = (way.length() + reach + rounding, max(0.0, normal.dot(way) + reach + rounding));
            let signed = angle * rise + length * (spin + angle * (tilt + skew + angle / 3.0));
            0.5 * angle * min(signed, angle * length) + twist * length
        };
        // For each line: its `across` and slope, and the turn that it makes.
        let mut lines = [(Vec3::ZERO, 0.0, Vec3::ZERO); LINES];
        // The terms of second order, joint by joint and link by link, and what goes into them.
        let (mut by_joints, mut by_links, mut tilt, mut upright_tilt) = (0.0, 0.0, tilt, tilt);
        let (mut turn, mut loose, mut askew, mut twist, mut angle) = (Vec3::ZERO, 0.0, 0.0, 0.0, 0.0);
        let (mut link, mut spin): (Option<(Vec3, Vec3)>, f32) = (None, 0.0);
        for (joint, gain) in self.joints() {
            budget.spend(cost::TUBE_CERTIFICATE_JOINT);
            let (frame, index) = (self.frames.get(usize::from(joint.body))?, usize::from(joint.joint));
            let (range, tube, axis) = (terms.get(index)?.range, courses.get(index)?.tube(span), frame.rotation.z);
            let ([low, high], extent) = (tube.core(range), gain.abs() * max(-range[0], range[1]));
            let (arm, core) =
                (centre - frame.translation, [0.5 * gain * (low + high), 0.5 * (gain * (high - low)).abs()]);
            let across = if joint.slides == 0 { normal.cross(axis) } else { Vec3::ZERO };
            let (slope, lean) =
                (if joint.slides == 0 { across.dot(arm) } else { normal.dot(axis) }, across.length() + skew);
            let (across, slope) = self.turned(across, slope);
            let lever = if joint.slides == 0 { axis.cross(arm).length() + self.reach + rounding } else { 1.0 };
            let own = extent
                * (lever * (tilt + lean * extent * (0.5 + extent / 6.0))
                    + rounding
                    + 2.0 * skew * f32::from(joint.slides));
            let turns = joint.slides == 0 && (link.is_some() || lean > UPRIGHT);
            let (top, share) = add(across, slope, core);
            if turns {
                let (first, origin) = link.unwrap_or((axis, frame.translation));
                by_links += swing(frame.translation - origin, 0.0, [angle, twist, spin, upright_tilt]);
                spin += extent * (normal.dot(axis).abs() + skew);
                let slant = axis.cross(first).length() + 2.0 * skew;
                (twist, askew) = (twist + 0.5 * extent * (askew + angle * slant), askew + extent * slant);
                (turn, loose, link) =
                    (turn + axis * core[0], loose + core[1] + extent * skew, Some((first, frame.translation)));
                angle = 0.0;
            }
            for (line, [along, taper]) in
                lines.iter_mut().zip(tube.lines).filter(|(line, own)| *own != [0.0; 2] || line.2 != Vec3::ZERO)
            {
                budget.spend(cost::TUBE_CERTIFICATE_LINE);
                let (along, taper) = (along * gain, taper * gain.abs());
                (line.0, line.1) = (line.0 + across * (along - taper * share), line.1 + slope * along - taper * top);
                if turns {
                    (line.2, turn, loose) = (line.2 + axis * along, turn + axis * (0.5 * along), loose + taper);
                    angle += 0.5 * line.2.length();
                }
            }
            angle += if turns { turn.length() + loose } else { 0.0 };
            by_links += if turns { extent * (lever * upright_tilt + rounding) } else { own };
            (by_joints, tilt) = (by_joints + own, tilt + if joint.slides == 0 { lean * extent } else { 0.0 });
            upright_tilt = if link.is_none() { tilt } else { upright_tilt };
        }
        by_links +=
            link.map_or(0.0, |(_, origin)| swing(centre - origin, self.reach, [angle, twist, spin, upright_tilt]));
        for (across, slope, _) in lines.into_iter().filter(|line| (line.0, line.1) != (Vec3::ZERO, 0.0)) {
            add(across, slope, [0.5; 2]);
        }
        budget.spend(cost::TUBE_CERTIFICATE);
        chords.change -= min(by_links, by_joints) * ROUND_UP;
        self.under(&chords, normal, corners, enough, budget)
    }
}
