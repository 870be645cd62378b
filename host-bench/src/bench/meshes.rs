//! A drape and the public cloth frames: their sweeps beside ipctk, and their trees beside parry3d.

use std::collections::HashSet;
use std::time::Instant;

use anyhow::{Result, ensure};
use bytemuck::cast_slice;
use indicatif::ProgressBar;
use rayon::ThreadPoolBuilder;
use serde_json::json;
use standoff::bvh::Bvh;
use standoff::math::Vec3;
use standoff::mesh::{MeshError, Motion};
use standoff::volume::{Aabb, MovingBox, Volume};

use super::clock::fastest;
use super::results::{Errors, Section, US, Unit, cores, number};
use super::{Bench, Peer};
use crate::detect::drape::Drape;
use crate::detect::{self, BroadPhase, frames, samples};
use crate::mesh_file::MeshFile;

/// How far the drape moves in a step, in edge lengths. The short step suits ipctk best.
const SHORT: f32 = 0.1;
const LONG: f32 = 1.0;

/// ipctk's broad phases with their seconds and candidates; and for each end, its sweeps with their threads, seconds and
/// contact.
type Sweeps = (Vec<(String, f64, f64)>, Vec<Vec<(String, usize, f64, f64)>>);

fn cloth(bench: &Bench) -> Result<(MeshFile, Vec<Vec3>)> {
    if bench.is_quick {
        return Ok(samples::folded_sheet(30));
    }
    let folder = bench.shared.join("meshes");
    frames::read_both(&folder.join("cloth_ball92.ply"), &folder.join("cloth_ball93.ply"))
}

fn drape(bench: &Bench, step: f32) -> Drape {
    Drape::new(bench.share(Drape::FULL_SIZE, 30), step)
}

pub fn sweep(bench: &Bench, section: &mut Section) -> Result<()> {
    drape_sweeps(bench, section)?;
    cloth_sweeps(bench, section)
}

fn drape_sweeps(bench: &Bench, section: &mut Section) -> Result<()> {
    for (name, length) in [("short", SHORT), ("long", LONG)].into_iter().take(bench.share(2, 1)) {
        let (Drape { start, clear, hit }, mut memory) = (drape(bench, length), Vec::new());
        let topology = detect::topology(&start, &mut memory)?;
        let still = Motion::still(topology, &start.vertices, 0.0)?;
        let crossings = detect::count_crossings(&still, BroadPhase::Bvh, &ProgressBar::hidden())?;
        ensure!(crossings == 0 || bench.is_quick, "the drape does not start clear");
        let (_, theirs) = by_ipctk(bench, &start, &[&clear, &hit], &[1])?;
        for (index, (outcome, ends)) in [("no hit", &clear), ("a hit", &hit)].into_iter().enumerate() {
            let work = format!("drape, a {name} step with {outcome}");
            let motion = Motion::new(topology, &start.vertices, ends, 0.0)?;
            one_sweep(bench, section, &work, (&motion, 1), theirs.get(index))?;
            section.goal_to_lead(&work, "ipctk", 4.0);
        }
    }
    Ok(())
}

fn cloth_sweeps(bench: &Bench, section: &mut Section) -> Result<()> {
    const CANDIDATES: &str = "cloth, all candidates";
    let ((mesh, ends), mut memory) = (cloth(bench)?, Vec::new());
    let motion = Motion::new(detect::topology(&mesh, &mut memory)?, &mesh.vertices, &ends, 0.0)?;
    let threads: Vec<_> = [1].into_iter().chain(Some(cores()).filter(|&cores| cores > 1)).collect();
    let (broad, theirs) = by_ipctk(bench, &mesh, &[&ends], &threads)?;

    let (seconds, count) = fastest(bench.passes(), || {
        let mut count = 0_u32;
        motion.candidates(&detect::tree::<MovingBox>(&motion, &mut Vec::new())?, |_| count += 1).map(|()| count)
    });
    section.row(CANDIDATES, [US, "bvh"], seconds, Unit::Seconds).note = format!("{} pairs", number(count?.into()));
    for (name, seconds, count) in broad {
        section.row(CANDIDATES, ["ipctk", &name], seconds, Unit::Seconds).note = format!("{} pairs", number(count));
    }
    for threads in threads {
        let work = format!("cloth, a sweep on {threads} thread{}", if threads == 1 { "" } else { "s" });
        one_sweep(bench, section, &work, (&motion, threads), theirs.first())?;
        section.goal_to_lead(&work, "ipctk", 3.0);
    }
    Ok(())
}

/// Its broad phases race on the first of the `ends`, and the fastest sweeps to each.
fn by_ipctk(bench: &Bench, mesh: &MeshFile, ends: &[&[Vec3]], threads: &[usize]) -> Result<Sweeps> {
    if !bench.peers.has(Peer::Ipctk) {
        return Ok(Sweeps::default());
    }
    let (from, ends): (&[[f32; 3]], Vec<&[[f32; 3]]>) =
        (cast_slice(&mesh.vertices), ends.iter().map(|&end| cast_slice(end)).collect());
    let job =
        json!({ "from": from, "ends": ends, "faces": mesh.triangles, "threads": threads, "passes": bench.passes() });
    bench.peers.script("ipctk_sweep.py", &job)
}

/// Times what `standoff sweep` does once it has the mesh's edges, and puts ipctk's set-ups beside it.
fn one_sweep(
    bench: &Bench,
    section: &mut Section,
    work: &str,
    (motion, threads): (&Motion, usize),
    theirs: Option<&Vec<(String, usize, f64, f64)>>,
) -> Result<()> {
    let (pool, mut elapsed) = (ThreadPoolBuilder::new().num_threads(threads).build()?, f64::INFINITY);
    let (seconds, contact) = fastest(bench.passes(), || {
        let start = Instant::now();
        let contact = pool.install(|| detect::earliest(motion, BroadPhase::Bvh, &ProgressBar::hidden()));
        elapsed = elapsed.min(start.elapsed().as_secs_f64());
        contact
    });
    let clear_until = |time: f64| if time < 1.0 { format!("clear until {}", number(time)) } else { "clear".into() };
    section.row(work, [US, "bvh"], if threads == 1 { seconds } else { elapsed }, Unit::Seconds).note =
        clear_until(contact?.map_or(1.0, |contact| contact.time.into()));
    for (name, _, seconds, time) in theirs.into_iter().flatten().filter(|sweep| sweep.1 == threads) {
        section.row(work, ["ipctk", name], *seconds, Unit::Seconds).note = clear_until(*time);
    }
    Ok(())
}

pub fn tree(bench: &Bench, section: &mut Section) -> Result<()> {
    if !bench.is_quick {
        let Drape { start, clear, .. } = drape(bench, SHORT);
        one_tree(bench, section, "drape", (start, clear))?;
    }
    one_tree(bench, section, "cloth", cloth(bench)?)
}

/// Builds on the triangles' boxes in the first frame, refits to the second, and lists the boxes that overlap there.
fn one_tree(bench: &Bench, section: &mut Section, name: &str, (mesh, ends): (MeshFile, Vec<Vec3>)) -> Result<()> {
    let passes = bench.passes();
    let [from, to] = [&mesh.vertices, &ends].map(|vertices| {
        let boxed =
            |face: &[u32; 3]| face.iter().fold(Aabb::EMPTY, |all, &at| all.merged(&Aabb::at(vertices[at as usize])));
        mesh.triangles.iter().map(boxed).collect::<Vec<_>>()
    });
    let (build, built) = fastest(passes, || {
        let mut memory = vec![0; Bvh::<Aabb>::words(from.len())];
        Bvh::build(&mut memory, from.len(), |face| from[face as usize])?;
        Ok::<_, MeshError>(memory)
    });
    let (mut memory, mut pairs) = (built?, Vec::new());
    let mut tree = Bvh::build(&mut memory, from.len(), |face| from[face as usize])?;
    let (refit, refitted) = fastest(passes, || tree.refit(|face| to[face as usize]));
    refitted?;
    let (search, ()) = fastest(passes, || {
        pairs.clear();
        tree.self_pairs(|a, b| pairs.extend([a, b]));
    });
    let mut sides = vec![([US, ""], (vec![build, refit, search], pairs))];
    for strategy in ["binned", "ploc"].into_iter().filter(|_| bench.peers.has(Peer::Parry3d)) {
        let options = [strategy.to_owned(), passes.to_string()];
        sides.push((["parry3d", strategy], bench.peers.parry("tree", [cast_slice(&from), cast_slice(&to)], &options)?));
    }
    let truth = overlaps(&to);
    let works = ["build", "refit", "own pairs"].map(|stage| format!("{name}, a tree's {stage}"));
    for (stage, work) in works.iter().enumerate() {
        for (side, (seconds, pairs)) in &sides {
            let row = section.row(work, *side, seconds[stage], Unit::Seconds);
            if stage == 2 {
                let found: HashSet<_> =
                    pairs.chunks(2).map(|pair| [pair[0].min(pair[1]), pair[0].max(pair[1])]).collect();
                let right = found.intersection(&truth).count();
                row.errors = Some(Errors { misses: truth.len() - right, false_alarms: pairs.len() / 2 - right });
            }
        }
    }
    section.goal_to_lead(&works[2], "parry3d", 1.0);
    Ok(())
}

/// The judge: each box against all whose range along x starts within its own.
fn overlaps(boxes: &[Aabb]) -> HashSet<[u32; 2]> {
    let (mut sorted, mut pairs): (Vec<(u32, Aabb)>, _) = ((0..).zip(boxes.iter().copied()).collect(), HashSet::new());
    sorted.sort_by(|a, b| a.1.min.x.total_cmp(&b.1.min.x));
    for (place, (a, own)) in sorted.iter().enumerate() {
        let later = sorted[place + 1..].iter().take_while(|(_, other)| other.min.x <= own.max.x);
        let meet = |p: &Aabb, q: &Aabb| p.min.y <= q.max.y && p.min.z <= q.max.z;
        pairs.extend(
            later.filter(|(_, other)| meet(own, other) && meet(other, own)).map(|(b, _)| [*a.min(b), *a.max(b)]),
        );
    }
    pairs
}
