//! When a required gap may fall, and by how much.

use standoff_tests::guard::robots::{Build, at, block, gantry};
use standoff_tests::guard::{Rest, encode};

use super::*;

const MARGIN: f32 = 0.005;
const INSIDE: f32 = 0.002;

fn commanded(required: &Required) -> [f32; 2] {
    let Least { at_pose, over_box } = required.least(View::Commanded, 0);
    [at_pose, over_box]
}

fn find(required: &mut Required, view: View, gap: f32) {
    // In the order of a tick.
    if view == View::Measured {
        required.find_box(view, gap, Witnessed(gap));
        required.move_mark(Witnessed(gap), [f32::MIN, 0.0], 0);
    }
    required.find_pose(view, Witnessed(gap));
    required.find_box(view, gap, Witnessed(gap));
}

fn step_to(required: &mut Required, gap: f32) {
    required.reach(View::Commanded, gap, [ALLOWANCE; 2], Some(Witnessed(gap)), 0);
}

fn found_inside() -> Required {
    let mut required = Required::new(MARGIN, 0);
    required.change_world(None, 0);
    find(&mut required, View::Commanded, INSIDE);
    required
}

#[test]
fn only_a_change_of_the_world_lowers_the_commanded_gaps() {
    let mut required = Required::new(MARGIN, 0);
    required.read(true, true, false);
    required.follow_stop();
    find(&mut required, View::Measured, INSIDE);
    find(&mut required, View::Commanded, INSIDE);
    assert_eq!(commanded(&required), [MARGIN; 2]);
    assert_eq!(commanded(&found_inside()), [INSIDE - ALLOWANCE; 2]);
}

#[test]
fn pieces_that_a_change_leaves_just_outside_keep_the_whole_margin() {
    let mut required = Required::new(MARGIN, 1);
    find(&mut required, View::Commanded, MARGIN + 0.5 * ALLOWANCE);
    assert_eq!(commanded(&required), [MARGIN; 2]);
}

#[test]
fn the_gap_at_the_pose_follows_a_step_up_and_not_down() {
    let mut required = found_inside();
    for gap in [0.003, 0.003 - 0.5 * ALLOWANCE] {
        step_to(&mut required, gap);
        assert_eq!(commanded(&required)[0], 0.003 - ALLOWANCE);
    }
    step_to(&mut required, 0.01);
    required.raise_box(View::Commanded, 0.01, true);
    assert_eq!(commanded(&required), [MARGIN; 2]);
}

#[test]
fn neither_a_change_nor_a_stop_renews_the_allowance() {
    let (mut required, used) = (found_inside(), INSIDE - 0.75 * ALLOWANCE);
    step_to(&mut required, used);
    for _ in 0..10 {
        required.change_world(Some(Witnessed(used)), required.used());
        required.follow_stop();
        find(&mut required, View::Commanded, used);
    }
    assert!(commanded(&required).iter().all(|least| (least - (INSIDE - ALLOWANCE)).abs() < 1e-8));
}

#[test]
fn a_step_ends_what_a_change_allowed() {
    let mut required = found_inside();
    step_to(&mut required, INSIDE);
    find(&mut required, View::Commanded, 0.0);
    assert_eq!(commanded(&required), [INSIDE - ALLOWANCE; 2]);
}

#[test]
fn nothing_is_kept_of_bad_readings_once_they_agree() {
    let mut required = Required::new(MARGIN, 0);
    find(&mut required, View::Measured, -0.04);
    assert!(required.is_lowered());
    required.read(false, false, true);
    assert!(!required.is_lowered());
}

#[test]
fn a_rest_pose_lowers_the_gaps_only_in_its_own_zone_and_world() {
    let mut required = Required::new(MARGIN, 0);
    required.find_rest(0b10, Witnessed(INSIDE), INSIDE);
    let at_pose = |required: &Required, zones| required.least(View::Commanded, zones).at_pose;
    assert_eq!([0b00, 0b01, 0b10].map(|zones| at_pose(&required, zones)), [MARGIN, MARGIN, INSIDE - ALLOWANCE]);
    required.change_world(None, 1);
    assert_eq!(at_pose(&required, 0b10), MARGIN);
}

#[test]
fn a_box_that_is_found_anew_again_and_again_lets_its_pose_no_closer() {
    let (outside, mut required) = (MARGIN + 0.01, Required::new(MARGIN, 1));
    for view in [View::Commanded, View::Measured] {
        let mut gap = outside;
        for _ in 0..100 {
            match view {
                View::Commanded => required.change_world(Some(Witnessed(gap)), required.used()),
                View::Measured => required.read(true, true, false),
            }
            required.find_pose(view, Witnessed(gap));
            required.find_box(view, gap - 0.012, Witnessed(gap));
            gap = required.least(view, 0).at_pose;
            required.reach(view, gap - 0.012, [0.0; 2], Some(Witnessed(gap)), 0);
        }
        assert!(gap > outside - 1.1 * ALLOWANCE, "{gap}");
    }
}

#[test]
fn a_stop_uses_up_the_allowance() {
    let mut required = found_inside();
    for _ in 0..10 {
        step_to(&mut required, INSIDE);
        required.follow_stop();
        find(&mut required, View::Commanded, INSIDE - 0.9 * ALLOWANCE);
        required.change_world(Some(Witnessed(INSIDE - 0.9 * ALLOWANCE)), required.used());
    }
    assert!(commanded(&required).iter().all(|least| (least - (INSIDE - ALLOWANCE)).abs() < 1e-8));
}

#[test]
fn a_stop_that_an_obstacle_overtook_leaves_the_box_room_though_that_is_put_in_place_again() {
    let (mut required, stop) = (found_inside(), INSIDE - 0.001);
    required.follow_stop();
    required.find_pose(View::Commanded, Witnessed(stop));
    required.change_world(Some(Witnessed(stop)), required.used());
    find(&mut required, View::Commanded, stop);
    assert_eq!(commanded(&required), [stop, stop - LEAST_ROOM]);
}

#[test]
fn pieces_that_take_the_place_of_others_get_only_what_those_left() {
    let (mut before, gap) = (found_inside(), INSIDE - 0.75 * ALLOWANCE);
    step_to(&mut before, gap);
    let mut far_so_far = Required::new(MARGIN, 0);
    find(&mut far_so_far, View::Commanded, 0.1);
    far_so_far.change_world(Some(Witnessed(gap)), before.used());
    for mut after in [Required::new(MARGIN, before.used()), far_so_far] {
        find(&mut after, View::Commanded, gap);
        assert!((commanded(&after)[0] - (INSIDE - ALLOWANCE)).abs() < 1e-8);
    }
}

#[test]
fn pieces_just_outside_their_margin_have_used_nothing() {
    let mut required = Required::new(MARGIN, 0);
    find(&mut required, View::Commanded, MARGIN + 1e-6);
    assert_eq!(required.used(), 1);
}

#[test]
fn two_changes_before_a_tick_leave_the_box_its_room() {
    let mut required = Required::new(MARGIN, 59_000);
    required.find_pose(View::Commanded, Witnessed(INSIDE));
    required.change_world(Some(Witnessed(INSIDE)), required.used());
    find(&mut required, View::Commanded, INSIDE);
    let [at_pose, over_box] = commanded(&required);
    assert!((at_pose - over_box - LEAST_ROOM).abs() < 1e-8, "{at_pose}, {over_box}");
}

#[test]
fn the_box_of_pieces_that_take_the_place_of_others_stays_within_a_tenth_of_a_millimetre_of_where_those_were_found() {
    for share in [0.0, 0.1, 0.5, 1.0] {
        let (mut before, gap) = (found_inside(), INSIDE - share * ALLOWANCE);
        step_to(&mut before, gap);
        let mut after = Required::new(MARGIN, before.used_at_stop());
        find(&mut after, View::Commanded, gap);
        assert!((INSIDE - 0.000_1..gap - 0.9 * LEAST_ROOM).contains(&commanded(&after)[1]), "{share} used");
    }
}

#[test]
fn time_that_passed_before_pieces_were_found_inside_does_not_count_as_outside() {
    let mut required = Required::new(MARGIN, 1);
    required.pass(10.0);
    find(&mut required, View::Commanded, INSIDE);
    step_to(&mut required, MARGIN + 0.001);
    for (seconds, is_overdue) in [(0.03, false), (0.03, true)] {
        required.pass(seconds);
        assert_eq!(required.is_overdue(0.05), is_overdue);
    }
}

#[test]
fn only_pieces_that_no_step_was_proven_for_have_room_over_their_mark() {
    let mut before = found_inside();
    let fresh = before.used_at_stop();
    before.reach(View::Commanded, INSIDE, [ALLOWANCE; 2], Some(Witnessed(INSIDE)), 0);
    for (used, allowances) in [(fresh, 2.0), (before.used_at_stop(), 1.0)] {
        let mut required = Required::new(MARGIN, used);
        find(&mut required, View::Measured, INSIDE);
        assert!((required.unpaid(INSIDE, 0) / ALLOWANCE - allowances).abs() < 0.001, "after {used}");
    }
}

#[test]
fn the_mark_follows_a_reading_down_to_a_rest_pose_and_only_in_its_zone() {
    let parked = -0.002;
    for (zones, reading, mark) in
        [(1, 0.0, 0.0), (1, -0.01, parked), (0, 0.0, INSIDE - ALLOWANCE), (2, 0.0, INSIDE - ALLOWANCE)]
    {
        let mut required = Required::new(MARGIN, 0);
        required.find_rest(1, Witnessed(parked), parked);
        find(&mut required, View::Measured, INSIDE);
        required.move_mark(Witnessed(reading), [reading, 0.0], zones);
        let found = MARGIN + ALLOWANCE - required.unpaid(MARGIN, 0);
        assert!((found - mark).abs() < 1e-7, "{found} for a reading of {reading} in {zones}");
    }
}

#[test]
fn a_change_does_not_hide_what_a_stop_closes_of_a_held_pose() {
    let (outside, mut required) = (MARGIN + 0.007, Required::new(MARGIN, 1));
    required.find_pose(View::Commanded, Witnessed(outside));
    let mut gap = outside;
    for _ in 0..100 {
        required.find_box(View::Commanded, gap - 0.012, Witnessed(gap));
        let stop = commanded(&required)[0];
        required.reach(View::Commanded, gap - 0.012, [0.0; 2], Some(Witnessed(gap)), 0);
        required.change_world(Some(Witnessed(gap)), required.used());
        required.follow_stop();
        required.find_pose(View::Commanded, Witnessed(stop));
        gap = stop;
    }
    assert!(gap > outside - 1.1 * ALLOWANCE, "{gap}");
}

#[test]
fn pieces_that_take_the_place_of_others_do_not_get_what_a_stop_is_about_to_use() {
    let (mut before, stop) = (found_inside(), INSIDE - 0.75 * ALLOWANCE);
    before.reach(View::Commanded, stop, [0.25 * ALLOWANCE; 2], Some(Witnessed(INSIDE)), 0);
    let mut after = Required::new(MARGIN, before.used_at_stop());
    find(&mut after, View::Commanded, stop);
    assert!((commanded(&after)[0] - (INSIDE - ALLOWANCE)).abs() < 1e-8);
}

#[test]
fn a_reading_has_sunk_for_as_long_as_it_is_deeper_than_steps_could_take_it() {
    let mut required = Required::new(MARGIN, 0);
    let sunk = [0.0, 0.9, 1.1, 30.0, 2.0, 0.5].map(|depth| {
        required.read(true, true, false);
        find(&mut required, View::Measured, INSIDE - depth * ALLOWANCE);
        required.is_sunk()
    });
    assert_eq!(sunk, [false, false, true, true, true, false]);
}

#[test]
fn a_mark_that_a_wild_reading_set_rises_once_that_is_over() {
    for (stride, given_back) in [(0.04, 2.0 * ALLOWANCE), (0.000_5, 0.001 + ALLOWANCE)] {
        let mut required = Required::new(MARGIN, 0);
        for back in (0..=(0.04 / stride) as u8).rev() {
            required.read(true, true, false);
            let gap = INSIDE - stride * f32::from(back);
            required.move_mark(Witnessed(gap), [gap, 0.0], 0);
            required.find_pose(View::Measured, Witnessed(gap));
        }
        assert!((required.unpaid(INSIDE, 0) - given_back).abs() < 1e-6, "by strides of {stride}");
    }
}

#[test]
fn a_wild_reading_that_leaves_the_box_where_it_was_does_not_raise_the_mark() {
    let mut required = Required::new(MARGIN, 0);
    for gap in [INSIDE, 0.05, INSIDE] {
        required.read(true, true, false);
        required.move_mark(Witnessed(gap), [INSIDE - 0.000_5, 0.0], 0);
        required.find_pose(View::Measured, Witnessed(gap));
    }
    assert!(!required.is_sunk());
}

#[test]
fn a_bad_reading_in_a_rest_zone_does_not_lower_what_the_outputs_require() {
    let mut robot = gantry(MARGIN, 0.02).with_joints(|joint| joint.velocity = 10.0);
    robot.obstacle("table", block(at(0.0, 0.0, -0.12), [3.0, 1.0, 0.2]));
    robot.rests.push(Rest { name: "parked".into(), pose: vec![0.0; 2], within: vec![0.05; 2], pairs: vec![[1, 2]] });
    let [good, bad] = [0.0, -0.003].map(|error| {
        let mut guard = guard_at(encode(&robot).unwrap(), &[0.04, 0.004]);
        for tick in 0..40 {
            let reading = [guard.position()[0], guard.position()[1] + error * f32::from(tick == 0)];
            let _ = guard.step_measured(&[0.07, 0.0041], &reading, 0.000_2);
        }
        assert_eq!(guard.position(), [0.07, 0.0041]);
        commanded(&guard.prover.close_pairs()[0].required)[1]
    });
    assert!(bad >= good - ALLOWANCE, "{bad} after a bad reading, {good} without");
}

#[test]
fn pieces_that_were_far_off_do_not_get_what_anothers_stop_is_about_to_use() {
    let (mut required, stop) = (Required::new(MARGIN, 0), INSIDE - 0.75 * ALLOWANCE);
    required.change_world(Some(Witnessed(INSIDE)), 45_001);
    required.follow_stop();
    find(&mut required, View::Commanded, stop);
    assert!((commanded(&required)[0] - (INSIDE - ALLOWANCE)).abs() < 1e-8);
}

#[test]
fn a_step_in_a_rest_zone_that_is_not_followed_leaves_the_mark_outside_it() {
    let (mut required, parked) = (Required::new(MARGIN, 0), -0.002);
    required.find_rest(1, Witnessed(parked), parked);
    find(&mut required, View::Measured, INSIDE);
    required.reach(View::Measured, parked, [ALLOWANCE; 2], Some(Witnessed(parked)), 1);
    assert!(required.unpaid(INSIDE, 1) > INSIDE - parked && required.unpaid(INSIDE, 0) < 2.1 * ALLOWANCE);
}

#[test]
fn steps_under_the_mark_share_one_allowance_however_the_readings_move() {
    let (mut required, mut closed) = (Required::new(MARGIN, 0), 0.0);
    find(&mut required, View::Measured, INSIDE);
    for tick in 0..20u8 {
        let gap = INSIDE - 0.001 - 0.000_3 * f32::from(tick % 3);
        required.read(true, true, false);
        find(&mut required, View::Measured, gap);
        closed += required.unpaid(gap, 0);
        required.reach(View::Measured, gap, [0.0; 2], Some(Witnessed(gap)), 0);
    }
    assert!((0.99..1.01).contains(&(closed / ALLOWANCE)), "{closed}");
}
