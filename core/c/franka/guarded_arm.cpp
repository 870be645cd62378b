#include "guarded_arm.h"

#include <franka/rate_limiting.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <iterator>
#include <stdexcept>

namespace {

constexpr double kTick = 0.001;

// Shares of Franka's limits on acceleration and jerk. The guard may use the first, and the way back to its output the
// second. The rest is for the robot's state, which comes rounded to `float`: that can add 480 rad/s³.
constexpr double kGuardShare = 0.8, kRejoinShare = 0.9;

// The way back closes a deviation at this rate in 1/s, and by at most this many rad/s. Its speed settles at the second
// rate, which is four times the first, so that it does not overshoot.
constexpr double kPositionRate = 50, kRejoinSpeed = 0.03, kVelocityRate = 200;

// Radians. Dropping so small a deviation, or its change in a tick, costs 1 rad/s³.
constexpr double kRejoined = 1e-9;

// Seconds without motion, after which the speed and the acceleration that the robot works out are both zero.
constexpr double kSettled = 2.5 * kTick;

void check(standoff_status status) {
    if (status != STANDOFF_OK) {
        throw std::runtime_error(standoff_status_text(status));
    }
}

// The next position to send, as the guard goes from `last` to `next`. It is the guard's own, bit for bit, unless the
// robot is somewhere else.
double rejoin(size_t joint, const JointMotion& sent, const JointMotion& last, const JointMotion& next) {
    const double off = sent.position - last.position, drift = sent.velocity - last.velocity;
    if (std::abs(off) < kRejoined && std::abs(drift) * kTick < kRejoined &&
        std::abs(sent.acceleration - last.acceleration) * kTick * kTick < kRejoined) {
        return next.position;
    }
    const double closing = std::clamp(-kPositionRate * off, -kRejoinSpeed, kRejoinSpeed);
    const double most = kRejoinShare * franka::kMaxJointAcceleration[joint];
    const double most_change = kRejoinShare * franka::kMaxJointJerk[joint] * kTick;
    const double wanted = std::clamp(next.acceleration + kVelocityRate * (closing - drift), -most, most);
    const double acceleration = std::clamp(wanted, sent.acceleration - most_change, sent.acceleration + most_change);
    return sent.position + (sent.velocity + acceleration * kTick) * kTick;
}

// Throws if the robot would refuse what the guard may send, or the fingers could be where nothing is proven.
void check_limits(size_t index, const standoff_joint& joint) {
    const std::string name(joint.name.text, joint.name.length);
    if (index >= kArmJoints) {
        // A finger with a range would be steered out of the way, though nothing sends that to the hand.
        if (!(joint.lower == joint.upper && joint.resolution >= joint.lower)) {
            throw std::runtime_error("give " + name + " half its travel as `lower`, `upper` and `resolution`");
        }
        return;
    }
    // libfranka's constants are that much under the round figures.
    const double acceleration = kGuardShare * (franka::kMaxJointAcceleration[index] + 2 * franka::kLimitEps);
    const double jerk = kGuardShare * (franka::kMaxJointJerk[index] + 2 * franka::kLimitEps);
    if (!(joint.acceleration <= acceleration && joint.jerk <= jerk && joint.resolution > 0)) {
        throw std::runtime_error("give " + name + " a `resolution` in the scene, and an `acceleration` and a `jerk` " +
                                 "of at most 80% of Franka's limits");
    }
}

}  // namespace

JointMotion JointMotion::moved_to(double next) const {
    const double speed = (next - position) / kTick;
    return {next, speed, (speed - velocity) / kTick};
}

GuardedArm::GuardedArm(const std::string& model_path) try {
    std::ifstream file(model_path, std::ios::binary);
    if (!file) {
        throw std::runtime_error("cannot open it");
    }
    model_.assign(std::istreambuf_iterator<char>(file), {});
    size_t size = 0;
    check(model_.empty() ? STANDOFF_BAD_MODEL : standoff_memory_size(model_.data(), model_.size(), &size));
    memory_.resize(size / sizeof(uint64_t) + 1);

    // Any pose will do until the loop starts. The model may have no fingers, one, or two that move separately.
    const float zeros[kArmJoints + 2] = {};
    standoff_status status = STANDOFF_WRONG_LENGTH;
    for (size_t count = kArmJoints; count <= std::size(zeros) && status == STANDOFF_WRONG_LENGTH; count++) {
        status = standoff_init(memory_.data(), size, model_.data(), model_.size(), zeros, count, &guard_);
    }
    if (status == STANDOFF_WRONG_LENGTH) {
        throw std::runtime_error("it must have the seven joints of one arm, and at most two for fingers");
    }
    check(status);
    for (standoff_joint joint; standoff_joint_at(guard_, joints_.size(), &joint) == STANDOFF_OK;) {
        check_limits(joints_.size(), joint);
        joints_.push_back(joint);
        wanted_.push_back(joint.lower);
    }
    measured_ = output_ = wanted_;
} catch (const std::exception& error) {
    throw std::runtime_error(model_path + ": " + error.what());
}

GuardedArm::Outcome GuardedArm::control(franka::Robot& robot, const Command& command) {
    bool has_started = false;
    const auto callback = [&](const franka::RobotState& state, franka::Duration period) {
        if (!has_started) {
            // The robot checks the first command against its last one, and not against where it is measured.
            start(state.q_d);
            has_started = true;
        }
        return answer(command, state, period.toMSec());
    };
    // A rate limiter or a filter after the guard would move the arm where nothing is proven.
    const bool limit_rate = false;
    robot.control(callback, franka::ControllerMode::kJointImpedance, limit_rate, franka::kMaxCutoffFrequency);
    return outcome_;
}

std::string GuardedArm::part_name(standoff_part part) const {
    standoff_name name;
    check(standoff_part_name(guard_, part, &name));
    return {name.text, name.length};
}

void GuardedArm::start(const Pose& pose) {
    std::copy(pose.begin(), pose.end(), output_.begin());
    check(standoff_restart(guard_, output_.data(), output_.size()));
    for (size_t joint = 0; joint < kArmJoints; joint++) {
        proven_[joint] = {output_[joint]};
        sent_[joint] = {pose[joint]};
    }
    progress_ = {pose};
    outcome_ = {};
    is_finishing_ = is_outside_proof_ = false;
}

void GuardedArm::tick(const Command& command, const Pose& measured, float period) {
    progress_.seconds += period > 0 ? kTick : 0;
    const std::optional<Pose> wanted = is_finishing_ ? std::nullopt : command(progress_);
    if (wanted && !is_outside_proof_) {
        std::copy(wanted->begin(), wanted->end(), wanted_.begin());
        std::copy(measured.begin(), measured.end(), measured_.begin());
        check(standoff_step_measured(guard_, wanted_.data(), measured_.data(), output_.size(), period, output_.data(),
                                     &outcome_.report));
    } else {
        standoff_report report;
        check(standoff_stop(guard_, output_.size(), period, output_.data(), &report));
    }
    is_finishing_ = !wanted || outcome_.report.fault;
    bool has_moved = is_outside_proof_;
    for (size_t joint = 0; joint < kArmJoints; joint++) {
        proven_[joint] = proven_[joint].moved_to(output_[joint]);
        has_moved |= proven_[joint].velocity != 0;
    }
    progress_.seconds_at_rest = has_moved ? 0 : progress_.seconds_at_rest + period;
}

franka::JointPositions GuardedArm::answer(const Command& command, const franka::RobotState& state,
                                          uint64_t milliseconds) {
    // The robot checks its limits over single milliseconds, so the guard takes each lost one as a tick of its own.
    for (uint64_t missed = 1; missed < milliseconds; missed++) {
        tick(command, state.q, kTick);
    }
    // Without a command, the robot goes on at its last acceleration. Its state says where that has taken it.
    const auto has_arrived = [](const JointMotion& sent, double taken) { return float(sent.position) == float(taken); };
    if (milliseconds > 1 || !std::equal(sent_.begin(), sent_.end(), state.q_d.begin(), has_arrived)) {
        outcome_.lost_ticks += milliseconds > 1 ? milliseconds - 1 : 1;
        for (size_t joint = 0; joint < kArmJoints; joint++) {
            sent_[joint] = {state.q_d[joint], state.dq_d[joint], state.ddq_d[joint]};
        }
    }
    // The proof covers a deviation up to the resolution. Beyond that, the guard brakes until the arm is back.
    is_outside_proof_ = false;
    for (size_t joint = 0; joint < kArmJoints; joint++) {
        const double deviation = std::abs(sent_[joint].position - proven_[joint].position);
        outcome_.deviation = std::max(outcome_.deviation, deviation);
        is_outside_proof_ |= deviation > joints_[joint].resolution;
    }

    const auto last = proven_;
    // libfranka gives the first call a period of 0, which the guard takes as a tick that holds.
    tick(command, state.q, milliseconds == 0 ? 0 : kTick);
    Pose pose;
    bool is_at_rest = progress_.seconds_at_rest > kSettled;
    for (size_t joint = 0; joint < kArmJoints; joint++) {
        pose[joint] = rejoin(joint, sent_[joint], last[joint], proven_[joint]);
        sent_[joint] = sent_[joint].moved_to(pose[joint]);
        is_at_rest &= sent_[joint].velocity == 0 && sent_[joint].acceleration == 0;
    }
    return is_finishing_ && is_at_rest ? franka::MotionFinished(franka::JointPositions(pose)) : pose;
}
