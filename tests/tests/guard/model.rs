//! Damaged, hostile and stored models.

use rand::{Rng, SeedableRng, rngs::SmallRng};
use standoff::guard::{Cause, Guard, StartError};
use standoff::math::{Pose, Vec3};
use standoff::model::{Model, ModelError, PartId};
use standoff::shape::Convex;
use standoff_host::bake::blueprint::{Blueprint, Rest};
use standoff_host::bake::encode;
use standoff_host::budget::Budget;
use standoff_tests::guard::robots::{Build, arm, random_robot};
use standoff_tests::guard::seeds;

const VERSION: usize = 8;
const CHECKSUM: usize = 16;
const CONTENT: usize = 20;

#[test]
fn a_damaged_or_newer_model_is_refused_by_name() {
    let bytes = encode(&arm()).unwrap();
    for length in 0..bytes.len() {
        assert_eq!(Model::from_bytes(&bytes[..length]).err(), Some(ModelError::Truncated));
    }
    for place in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[place] ^= 1 << (place % 8);
        let error = Model::from_bytes(&damaged).unwrap_err();
        assert!(place < CHECKSUM || error == ModelError::Corrupt, "{error} at {place}");
    }
    let mut newer = bytes.clone();
    newer[VERSION] += 1;
    assert_eq!(Model::from_bytes(&newer).err(), Some(ModelError::Newer(newer[VERSION].into())));
    assert_eq!(Model::from_bytes(b"<?xml version=\"1.0\"?><robot/>").err(), Some(ModelError::NotAModel));
}

#[test]
fn a_model_is_read_at_any_address_and_needs_exactly_its_words() {
    let padded = [&[0xff][..], &encode(&arm()).unwrap(), &[0xff; 7]].concat();
    let model = Model::from_bytes(&padded[1..]).unwrap();
    let needed = Guard::words(&model);
    assert!(Guard::new(model, &mut vec![0; needed], &[0.0; 4]).is_ok());
    assert_eq!(Guard::new(model, &mut vec![0; needed - 1], &[0.0; 4]).err(), Some(StartError::Memory { needed }));
    assert_eq!(Guard::new(model, &mut vec![0; needed], &[0.0, f32::NAN, 0.0, 0.0]).err(), Some(StartError::BadPose));
}

/// Calls everything, on whatever the model has become.
fn exercise(guard: &mut Guard, random: &mut SmallRng) {
    let joints = guard.position().len();
    for _ in 0..6 {
        let [pose, other]: [Vec<f32>; 2] =
            [(); 2].map(|()| (0..joints).map(|_| random.random_range(-1.0..1.0)).collect());
        let [a, b] = [(); 2].map(|()| PartId(random.random_range(0..16)));
        let _ = match random.random_range(0..8) {
            0 => guard.add_obstacle(Convex::sphere(0.2), &Pose::IDENTITY).map(drop),
            1 => guard.pick_up(a, b).and_then(|()| guard.put_down(a)),
            2 => guard.pick_up(a, b),
            3 => guard.remove_obstacle(a),
            4 => guard.check_pair(a, b, random.random()),
            5 => guard.set_points(&[Vec3::X, Vec3::Y], 0.1, &mut [0; 64]).map(drop),
            6 => guard.keep_in(Some((Pose::IDENTITY, Vec3::splat(1.0)))),
            _ => guard.set_pair_margin(a, b, 0.1),
        };
        let _ = (guard.nearest(&pose), guard.check_segment(&pose, &other));
        assert!(guard.step(&pose, 0.02).position().iter().all(|position| position.is_finite()));
        assert!(guard.step_measured(&pose, &other, 0.02).position().iter().all(|position| position.is_finite()));
    }
}

#[test]
fn a_mutated_model_with_its_checksum_repaired_never_panics_or_hangs() {
    let (mut refused, mut ran) = (0, 0);
    for seed in seeds(12) {
        let random = &mut SmallRng::seed_from_u64(seed);
        let mut robot =
            random_robot(random).with_joints(|joint| joint.acceleration = [5.0, f32::INFINITY][seed as usize % 2]);
        let joints = robot.joints.len();
        robot.lag = 0.03 * (seed % 3) as f32;
        robot.rests.push(Rest {
            name: "rest".into(),
            pose: vec![0.0; joints],
            within: vec![0.5; joints],
            pairs: vec![[0, 2]],
        });
        let clean = encode(&robot).unwrap();
        for _ in 0..200 {
            let mut bytes = clean.clone();
            for _ in 0..random.random_range(1..4) {
                // The tables that shape everything else come first, so they are hit most.
                let end = if random.random() { bytes.len() } else { 700 };
                let place = random.random_range(CONTENT / 4..end / 4) * 4;
                let floats = [0.0, -1.0, 1e-40, 1e-20, 999.0, 3e38, f32::INFINITY, f32::NAN].map(f32::to_bits);
                let word = match random.random_range(0..3) {
                    0 => floats[random.random_range(0..floats.len())],
                    1 => random.random_range(0..20),
                    _ => {
                        u32::from_le_bytes(bytes[place..place + 4].try_into().unwrap())
                            ^ 1 << random.random_range(0..32)
                    }
                };
                bytes[place..place + 4].copy_from_slice(&word.to_le_bytes());
            }
            let checksum = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(&bytes[CONTENT..]);
            bytes[CHECKSUM..CONTENT].copy_from_slice(&checksum.to_le_bytes());
            let Ok(model) = Model::from_bytes(&bytes) else {
                refused += 1;
                continue;
            };
            if let Ok(mut guard) = Guard::new(model, &mut vec![0; Guard::words(&model)], &vec![0.0; joints]) {
                exercise(&mut guard, random);
                ran += 1;
            }
        }
    }
    assert!(refused > 500 && ran > 200, "{refused} refused, {ran} ran");
}

/// The file never changes: what users stored with a release must open in every later one.
#[test]
fn a_stored_model_of_version_1_opens_whole() {
    let model = Model::from_bytes(include_bytes!("version-1.standoff")).unwrap();
    let joints: Vec<_> = model.joints().map(|joint| (joint.name, joint.acceleration, joint.resolution)).collect();
    assert_eq!(joints, ["turn", "shoulder", "elbow", "wrist", "grip"].map(|name| (name, 20.0, 0.001)));
    assert_eq!((model.margin(), model.lag()), (0.005, 0.03));
    let mut memory = vec![0; Guard::words(&model)];
    let mut guard = Guard::new(model, &mut memory, &[0.0, 0.1, 1.2, 1.2, 0.01]).unwrap();
    let blocked = (0..600).filter_map(|_| guard.step(&[0.0, 1.3, 1.2, 0.6, 0.01], 0.005).blocked_by()).last();
    let Some(Cause::Pair(_, table)) = blocked else { panic!("{blocked:?}") };
    assert!(model.part_name(table) == Some("table") && (0.005..0.009).contains(&guard.clearance()));
}

/// It is the arm of `docs/example`, with `only_slows` and a jerk limit.
#[test]
fn a_stored_model_of_version_2_opens_whole() {
    let model = Model::from_bytes(include_bytes!("version-2.standoff")).unwrap();
    let joints: Vec<_> = model.joints().map(|joint| (joint.name, joint.jerk)).collect();
    assert_eq!(joints, [("pan", 500.0), ("shoulder", f32::INFINITY), ("elbow", f32::INFINITY)]);
    assert!(model.has_servo_model() && model.only_slows());
    let mut memory = vec![0; Guard::words(&model)];
    let mut guard = Guard::new(model, &mut memory, &[0.0; 3]).unwrap();
    let blocked = (0..600).filter_map(|_| guard.step(&[0.0, 1.0, 0.0], 0.005).blocked_by()).last();
    let Some(Cause::Pair(_, table)) = blocked else { panic!("{blocked:?}") };
    assert!(model.part_name(table) == Some("table") && (0.005..0.02).contains(&guard.clearance()));
}

#[test]
fn a_baked_budget_is_one_that_is_set_and_the_largest_does_not_overflow() {
    let run = |budget, units: Option<u32>| {
        let bytes = encode(&Blueprint { budget, ..arm() }).unwrap();
        let model = Model::from_bytes(&bytes).unwrap();
        let mut memory = vec![0; Guard::words(&model)];
        let mut guard = Guard::new(model, &mut memory, &[0.0; 4]).unwrap();
        units.into_iter().for_each(|units| guard.set_budget(units));
        (0..200).map(|_| format!("{:?}", guard.step(&[1.0; 4], 0.02))).collect::<Vec<_>>()
    };
    let [small, unlimited] = [Budget::Units(3_000), Budget::Unlimited].map(|budget| run(budget, None));
    assert!(small != unlimited && small == run(Budget::Unlimited, Some(3_000)));
    assert!(unlimited == run(Budget::Units(1), Some(100_000_000)));
}

#[test]
fn the_room_for_contacts_sizes_the_memory_up_to_its_limit() {
    let words = |contacts| {
        let mut robot = arm();
        robot.room.contacts = contacts;
        encode(&robot).map(|bytes| Guard::words(&Model::from_bytes(&bytes).unwrap())).ok()
    };
    assert!([1, 2, 0, 4_096].map(|contacts| words(contacts).unwrap()).is_sorted_by(|a, b| a < b));
    assert_eq!(words(4_097), None);
}
