//! What `standoff audit` prints.

use std::cmp::Reverse;
use std::io::{self, Write};
use std::path::Path;

use super::advice::{Entry, Remedy};
use super::pins::part_name;
use super::{ALLOWANCE, Audit, PairCount, Poses};
use crate::bake::{Setup, Standing};

/// An audit, and what it was made from.
pub struct Text<'a> {
    pub setup: &'a Setup,
    pub poses: &'a Poses,
    pub audit: &'a Audit,
    /// Where the scene was written with the advice applied.
    pub output: Option<&'a Path>,
}

impl Text<'_> {
    /// The findings come last, where a long table leaves them on the screen.
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let Poses { count, seed, .. } = self.poses;
        let pairs = &self.audit.census.pairs;
        let checked = pairs.iter().filter(|pair| pair.is_checked()).count();
        let name = &self.setup.robot.name;
        writeln!(out, "{name}: {} pairs, {checked} checked; {count} random poses, seed {seed}\n", pairs.len())?;
        self.write_pairs(out)?;
        self.write_unguarded(out)?;
        self.write_covers(out)?;
        self.write_pins(out)?;
        self.write_advice(out)
    }

    fn write_pairs(&self, out: &mut impl Write) -> io::Result<()> {
        let pairs = &self.audit.census.pairs;
        let width = pairs.iter().map(|pair| self.names(pair.parts).chars().count()).fold("pair".len(), usize::max);
        writeln!(out, "{:width$}  touching  in margin  checked", "pair")?;
        for pair in pairs {
            let share = |count| if pair.is_sampled() { percent(count, self.poses.count) } else { "-".to_owned() };
            let verdict = if pair.is_checked() { "yes" } else { "no" };
            let (names, touching, in_margin) = (self.names(pair.parts), share(pair.touching), share(pair.in_margin));
            writeln!(out, "{names:width$}  {touching:>8}  {in_margin:>9}  {verdict}: {}", self.why(pair))?;
        }
        let bare = self.setup.robot.links.iter().filter(|link| link.solids.is_empty());
        let bare: Vec<_> = bare.map(|link| link.name.as_str()).collect();
        if !bare.is_empty() {
            writeln!(out, "\nlinks with no shape, and so in no pair: {}", bare.join(", "))?;
        }
        Ok(())
    }

    fn write_unguarded(&self, out: &mut impl Write) -> io::Result<()> {
        let census = &self.audit.census;
        let mut found: Vec<_> = census.unguarded().collect();
        found.sort_by_key(|pair| Reverse(pair.touching));
        writeln!(out, "\npairs that are not checked, but collide in some poses: {}", found.len())?;
        for pair in &found {
            let (names, share) = (self.names(pair.parts), percent(pair.touching, self.poses.count));
            writeln!(out, "  {names}: in {share} of poses; {}", self.why(pair))?;
            let pose = pair.first_touch.into_iter().flat_map(|number| self.poses.get(number));
            let pose: Vec<_> =
                self.setup.robot.joint_names().zip(pose).map(|(name, at)| format!("{name}={at}")).collect();
            writeln!(out, "    at {}", pose.join(" "))?;
        }
        if found.iter().any(|pair| matches!(pair.standing, Standing::Skip | Standing::Touches)) {
            writeln!(out, "To guard a pair that is in `skip` or `touches`, take it out of that list.")?;
        }
        Ok(())
    }

    fn write_pins(&self, out: &mut impl Write) -> io::Result<()> {
        let advice = &self.audit.advice;
        let freed = advice.entries.values().filter(|entry| entry.remedy != Remedy::Check);
        let freed: Vec<_> = freed.filter(|entry| advice.left.iter().all(|left| left.parts != entry.parts)).collect();
        writeln!(out, "\nchecked pairs that would pin the arm: {}", freed.len() + advice.left.len())?;
        for entry in freed {
            writeln!(out, "  {}: {}", self.names(entry.parts), entry.why)?;
        }
        for left in &advice.left {
            writeln!(out, "  {}: NOT FREED. {}", self.names(left.parts), left.why)?;
        }
        if advice.is_cut_short {
            writeln!(out, "The search ended at so many; there may be more.")?;
        }
        Ok(())
    }

    fn write_advice(&self, out: &mut impl Write) -> io::Result<()> {
        let Audit { advice, census, .. } = self.audit;
        let count = advice.entries.len();
        if let Some(output) = self.output {
            return writeln!(out, "\nwrote {}; entries added or changed: {count}", output.display());
        } else if count == 0 {
            return Ok(());
        }
        writeln!(out, "\n`-o FIXED.toml` writes the scene with this advice applied. By hand:")?;
        let advised = |remedy| advice.entries.values().filter(move |it| it.remedy == remedy).map(|it| it.parts);
        if advised(Remedy::Check).next().is_some() {
            writeln!(out, "To guard those of the SRDF that can keep their margin, {}", placing("check"))?;
            let kept = census.pairs.iter().filter(|pair| matches!(pair.standing, Standing::Checked(_)));
            let kept = kept.map(|pair| pair.parts).filter(|&parts| self.setup.is_exception(parts));
            self.write_list(out, "check", kept.chain(advised(Remedy::Check)))?;
        }
        if advised(Remedy::Skip).next().is_some() {
            writeln!(out, "To leave out those that no margin frees, {}", placing("skip"))?;
            let kept = census.pairs.iter().filter(|pair| pair.standing == Standing::Skip);
            self.write_list(out, "skip", kept.map(|pair| pair.parts).chain(advised(Remedy::Skip)))?;
        }
        for &Entry { parts, remedy, .. } in advice.entries.values() {
            if let Remedy::Margin(margin) = remedy {
                writeln!(out, "\n[[pair]]\nbetween = {}\nmargin = {margin}", self.in_toml(parts))?;
            }
        }
        Ok(())
    }

    fn write_covers(&self, out: &mut impl Write) -> io::Result<()> {
        let Audit { census, covers, .. } = self.audit;
        let (free, refused, allowance) = (covers.free, covers.refused.values().sum(), ALLOWANCE * 1e3);
        writeln!(out, "\ntruly free poses, with every checked gap over its margin plus {allowance} mm: {free}")?;
        writeln!(out, "  the covers refuse {refused} ({})", percent(refused, free))?;
        let mut causes: Vec<_> = covers.refused.iter().collect();
        causes.sort_by_key(|&(_, count)| Reverse(count));
        for (&parts, count) in causes {
            writeln!(out, "    {count} for {}", self.names(parts))?;
        }
        writeln!(out, "poses truly inside a margin: {}\n  the covers pass {}", covers.too_close, covers.passed)?;
        if census.stuck().next().is_some() {
            writeln!(out, "These counts leave out the pairs that never leave their margin.")?;
        }
        if self.setup.keep_in.is_some() {
            writeln!(out, "These counts leave out the keep-in box.")?;
        }
        Ok(())
    }

    /// A key of the scene, in TOML.
    fn write_list(&self, out: &mut impl Write, key: &str, pairs: impl Iterator<Item = [usize; 2]>) -> io::Result<()> {
        writeln!(out, "{key} = [")?;
        for parts in pairs {
            writeln!(out, "  {},", self.in_toml(parts))?;
        }
        writeln!(out, "]")
    }

    fn in_toml(&self, parts: [usize; 2]) -> toml_edit::Array {
        parts.into_iter().map(|part| self.setup.part_name(part)).collect()
    }

    fn names(&self, parts: [usize; 2]) -> String {
        parts.map(|part| part_name(self.setup, part)).join(" / ")
    }

    fn why(&self, pair: &PairCount) -> String {
        match &pair.standing {
            Standing::Checked(margin) => format!("margin {} mm", (margin * 1e3) as f32),
            Standing::NoGeometry => "no shape".to_owned(),
            Standing::SameBody => "fixed to each other".to_owned(),
            Standing::Adjacent => "adjacent".to_owned(),
            Standing::OneJoint(joint) => format!("moved by {} alone", self.setup.robot.joints[*joint].name),
            Standing::Srdf(reason) if reason.is_empty() => "disabled by the SRDF".to_owned(),
            Standing::Srdf(reason) => format!("disabled by the SRDF ({})", reason.escape_debug()),
            Standing::Skip => "in `skip`".to_owned(),
            Standing::Touches => "in `touches`".to_owned(),
        }
    }
}

fn placing(key: &str) -> String {
    format!("put this below the scene's `margin`, in place of any `{key}`:")
}

/// Only none reads as 0%, and only all as 100%.
pub(super) fn percent(count: usize, of: usize) -> String {
    match count {
        0 => "0%".to_owned(),
        _ if count == of => "100%".to_owned(),
        _ => format!("{:.2}%", (100.0 * count as f64 / of as f64).clamp(0.01, 99.99)),
    }
}
