//! The plot of a fit: for each joint, its errors within the bound, and a close look at the worst of them.

use std::ops::Range;
use std::path::Path;

use anyhow::Result;
use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;

use super::Plot;
use super::figures::range;
use super::fit::{Fit, JointFit, Use};
use super::samples::{Samples, Trace};
use crate::robot::{Joint, Robot};

/// Pixels.
const WIDTHS: [u32; 2] = [860, 340];
const JOINT_HEIGHT: u32 = 170;
const HEAD_HEIGHT: u32 = 40;
/// Seconds on either side of the worst error that the close look shows.
const CLOSE: f64 = 0.6;
/// A longer line is drawn by the least and the greatest of each run of rows.
const MOST_RUNS: usize = 900;

const FONT: (&str, u32) = ("sans-serif", 15);
const READING: RGBColor = RGBColor(0x1f, 0x6f, 0xd0);
const MODEL: RGBColor = RGBColor(0xe8, 0x71, 0x0a);
const GOAL: RGBColor = RGBColor(0x8a, 0x94, 0xa0);
const BOUND: RGBColor = RGBColor(0xfb, 0xd3, 0xae);
const HELD_OUT: RGBColor = RGBColor(0xe6, 0xee, 0xf8);
const LEFT_OUT: RGBColor = RGBColor(0xf6, 0xc9, 0xd6);

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

impl<'a> Plot<'a> {
    pub fn to(path: &'a Path) -> Self {
        Self { path, draw }
    }
}

/// The SVG's text.
fn draw(robot: &Robot, samples: &Samples, fit: &Fit) -> Result<String> {
    let (mut text, joints) = (String::new(), robot.joints.len());
    let size = (WIDTHS[0] + WIDTHS[1], HEAD_HEIGHT + JOINT_HEIGHT * joints as u32);
    {
        let page = SVGBackend::with_string(&mut text, size).into_drawing_area();
        page.fill(&WHITE)?;
        let (head, body) = page.split_vertically(HEAD_HEIGHT);
        legend(&head)?;
        for (index, area) in body.split_evenly((joints, 1)).into_iter().enumerate() {
            let (joint, trace, found) = (&robot.joints[index], &samples.joints[index], &fit.joints[index]);
            let panel = Panel { samples, uses: &fit.uses, joint, trace, found };
            let (whole, close) = area.split_horizontally(WIDTHS[0]);
            panel.errors(&whole)?;
            panel.close_look(&close)?;
        }
        page.present()?;
    }
    Ok(text)
}

fn legend(area: &Area) -> Result<()> {
    let entries = [
        ("reading", READING),
        ("model", MODEL),
        ("bound", BOUND),
        ("goal", GOAL),
        ("held out for the check", HELD_OUT),
        ("left out", LEFT_OUT),
    ];
    let mut left = 60;
    for (name, colour) in entries {
        area.draw(&Rectangle::new([(left, 14), (left + 24, 26)], colour.filled()))?;
        area.draw(&Text::new(name, (left + 30, 15), FONT))?;
        left += 60 + 7 * name.len() as i32;
    }
    Ok(())
}

struct Panel<'a> {
    samples: &'a Samples,
    uses: &'a [Use],
    joint: &'a Joint,
    trace: &'a Trace,
    found: &'a JointFit,
}

impl Panel<'_> {
    fn errors(&self, area: &Area) -> Result<()> {
        let (JointFit { errors, bounds, .. }, rows) = (self.found, 0..self.samples.rows());
        let top = 1.05e3 * range(bounds.iter().copied())[1];
        let title =
            format!("{}: reading less model, in {}", self.joint.name, if self.joint.slides { "mm" } else { "mrad" });
        let mut chart = self.chart(area, &title, &rows, [-top, top])?;
        let mut start = 0;
        for run in self.uses.chunk_by(|a, b| a == b) {
            let [from, to] = [start, rows.end.min(start + run.len() + 1) - 1].map(|row| self.samples.times[row]);
            let colour = [(Use::HeldOut, HELD_OUT), (Use::LeftOut, LEFT_OUT)].into_iter().find(|it| it.0 == run[0]);
            let corners = [(from, f64::from(-top)), (to, f64::from(top))];
            chart.draw_series(colour.map(|(_, colour)| Rectangle::new(corners, colour.filled())))?;
            start += run.len();
        }
        self.band(&mut chart, &rows, |row| [-1e3, 1e3].map(|side| side * bounds[row]))?;
        self.line(&mut chart, &rows, READING, |row| (1e3 * errors[row]).clamp(-top, top))
    }

    fn close_look(&self, area: &Area) -> Result<()> {
        let (JointFit { errors, bounds, .. }, Trace { goals, readings, .. }) = (self.found, self.trace);
        let used = (0..self.samples.rows()).filter(|&row| self.uses[row] != Use::LeftOut);
        let worst = used.max_by(|&a, &b| errors[a].abs().total_cmp(&errors[b].abs())).unwrap_or(0);
        let around = self.samples.rows_in(CLOSE);
        let rows = worst.saturating_sub(around)..self.samples.rows().min(worst + around + 1);
        let model = |row: usize| readings[row] - errors[row];
        let edges = |row: usize| [model(row) - bounds[row], model(row) + bounds[row]];
        let heights = range(rows.clone().flat_map(|row| edges(row).into_iter().chain([goals[row]])));
        let title = format!("at its worst error, in {}", if self.joint.slides { "m" } else { "rad" });
        let mut chart = self.chart(area, &title, &rows, heights)?;
        self.band(&mut chart, &rows, edges)?;
        self.line(&mut chart, &rows, GOAL, |row| goals[row])?;
        self.line(&mut chart, &rows, MODEL, model)?;
        self.line(&mut chart, &rows, READING, |row| readings[row])
    }

    fn chart<'a, 'b>(
        &self,
        area: &'a Area<'b>,
        title: &str,
        rows: &Range<usize>,
        [low, high]: [f32; 2],
    ) -> Result<Chart<'a, 'b>> {
        let times = self.samples.times[rows.start]..self.samples.times[rows.end - 1];
        let mut chart = ChartBuilder::on(area)
            .caption(title, FONT)
            .margin_right(20)
            .margin_bottom(6)
            .x_label_area_size(22)
            .y_label_area_size(56)
            .build_cartesian_2d(times, f64::from(low)..f64::from(high))?;
        let seconds = |time: &f64| format!("{} s", *time as f32);
        chart.configure_mesh().disable_mesh().x_labels(7).y_labels(6).x_label_formatter(&seconds).draw()?;
        Ok(chart)
    }

    /// The time of each run of rows, and the range of its values that are numbers.
    fn runs(&self, rows: &Range<usize>, values: impl Fn(usize) -> [f32; 2]) -> Vec<(f64, [f64; 2])> {
        let length = rows.len().div_ceil(MOST_RUNS);
        let run = |first: usize| range((first..rows.end.min(first + length)).flat_map(&values)).map(f64::from);
        let runs = rows.clone().step_by(length).map(|first| (self.samples.times[first], run(first)));
        runs.filter(|(_, [low, high])| low <= high).collect()
    }

    fn band(&self, chart: &mut Chart, rows: &Range<usize>, edges: impl Fn(usize) -> [f32; 2]) -> Result<()> {
        let runs = self.runs(rows, edges);
        let edge = |side: usize| runs.iter().map(move |(time, ends)| (*time, ends[side]));
        chart.draw_series([Polygon::new(edge(0).chain(edge(1).rev()).collect::<Vec<_>>(), BOUND.filled())])?;
        Ok(())
    }

    fn line(&self, chart: &mut Chart, rows: &Range<usize>, colour: RGBColor, at: impl Fn(usize) -> f32) -> Result<()> {
        let points = self.runs(rows, |row| [at(row); 2]).into_iter().flat_map(|(time, ends)| ends.map(|at| (time, at)));
        chart.draw_series(LineSeries::new(points, colour))?;
        Ok(())
    }
}
