//! Every price of the guard's budget, in units of about one Cortex-M4F instruction. A test under QEMU holds their sums
//! to the counted instructions.

// The tick: beginning it, taking the step and reporting, whatever is left.
pub const TICK: usize = 1100;
pub const TICK_JOINT: usize = 370;
pub const TICK_BRAKING_JOINT: usize = 1150;
pub const TICK_FITTED_JOINT: usize = 750;
pub const TICK_LAGGING_JOINT: usize = 150;
pub const TICK_READ_JOINT: usize = 120;
pub const TICK_CLOSE_PAIR: usize = 80;
pub const TURN: usize = 30;

// Kinematics and geometry.
pub const FRAME: usize = 200;
pub const POSE_JOINT: usize = 25;
pub const PLACE: usize = 210;
pub const LEVER: usize = 20;
pub const PATH_JOINT: usize = 32;
pub const ENCOUNTER: usize = 220;
pub const WITNESS: usize = 520;
pub const CERTIFICATE: usize = 330;
pub const CERTIFICATE_JOINT: usize = 170;
pub const CERTIFICATE_SHARED: usize = 150;
pub const CERTIFICATE_CHORD: usize = 110;
pub const CERTIFICATE_CORNER: usize = 110;
pub const HINGE: usize = 700;
pub const HINGE_JOINT: usize = 90;

// Stops, tubes and the servo model.
pub const PROPOSE_COURSE: usize = 620;
pub const TUBE_JOINT: usize = 300;
pub const RANGE_JOINT: usize = 90;
pub const GROWTH_JOINT: usize = 330;
pub const FORECAST_JOINT: usize = 700;
pub const FORECAST_GAIN: usize = 45;
pub const TUBE_CERTIFICATE: usize = 300;
pub const TUBE_CERTIFICATE_JOINT: usize = 510;
pub const TUBE_CERTIFICATE_LINE: usize = 70;

// Distances and farthest corners.
pub const ROUGH: usize = 170;
pub const SEARCH: usize = 640;
pub const SEARCH_STEP: usize = 70;
/// Growing a simplex of one, two and three corners.
pub const SIMPLEX: [usize; 3] = [150, 390, 660];
pub const FACE: usize = 60;
pub const NEW_FACE: usize = 190;
pub const SUPPORT: usize = 160;
pub const CLIMB_STEP: usize = 30;
pub const NEIGHBOUR: usize = 18;

// The gap cache.
pub const REGION_JOINT: usize = 45;
pub const BODY_PAIR: usize = 47;
pub const WALK: usize = 300;
pub const NODE: usize = 60;
pub const BUCKET: usize = 200;
pub const LEAF: usize = 15;
pub const NEAR_LEAF: usize = 50;
pub const RULE: usize = 350;
pub const OVERRIDE: usize = 10;
pub const GROUP: usize = 30;
pub const GROUP_LOOK: usize = 14;
pub const GAP_LOOK: usize = 6;
pub const MERGE: usize = 200;
pub const GROUP_VISIT: usize = 240;
pub const GROUP_DRAW: usize = 180;
pub const GAP: usize = 28;
pub const GAP_REFRESH: usize = 440;

// Close pairs.
pub const PROPOSE_JOINT: usize = 90;
pub const ADMIT: usize = 200;
pub const RELEASE: usize = 200;
pub const INSPECT: usize = 250;
pub const PROVE: usize = 200;
pub const PROVEN: usize = 40;
pub const REST_JOINT: usize = 20;
pub const REST_PAIR: usize = 14;

// Depth points.
pub const POINT: usize = 130;
pub const PUT_BLOCK: usize = 70;
pub const LOOK_AT_BLOCK: usize = 22;
pub const CLEAR_BLOCK: usize = 3;
pub const KEY: usize = 90;
pub const SORT_LEVEL: usize = 20;
pub const POINT_BOX: usize = 520;
pub const REFIT: usize = 900;
pub const REFIT_LEVEL: usize = 60;
pub const OWN_POINT: usize = 40;
pub const OWN_PART: usize = 130;
pub const OWN_BOX: usize = 70;

// The search.
pub const ROBOT: usize = 900;
pub const ROBOT_JOINT: usize = 260;
pub const CONTACT: usize = 400;
pub const CONTACT_JOINT: usize = 80;
pub const LOSS_JOINT: usize = 100;
pub const ROW: usize = 90;
pub const ROW_JOINT: usize = 14;
pub const PLAN: usize = 200;
pub const PLAN_JOINT: usize = 50;
pub const SLIDE_JOINT: usize = 280;
pub const PACE_JOINT: usize = 120;
pub const PACE_COURSE: usize = 550;
pub const SOLVE: usize = 170;
pub const SOLVE_TERM: usize = 10;
pub const SLOW_JOINT: usize = 30;
pub const LEARN_JOINT: usize = 75;
pub const PROFILE_JOINT: usize = 260;
pub const HOLD_JOINT: usize = 90;
pub const CHOOSE_JOINT: usize = 550;
/// What must be left for a tick's first proposal, and for a later one.
pub const LEFT_TO_PROPOSE_JOINT: usize = 1_500;
pub const LEFT_TO_REPROPOSE_JOINT: usize = 2_600;
/// What must be left to prove a cached gap over a servo model's tube.
pub const LEFT_FOR_TUBE_JOINT: usize = 800;
