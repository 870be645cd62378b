// libfranka's joint position loop, with every command passed through a guard.
#pragma once

#include <franka/robot.h>
#include <standoff.h>

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

constexpr size_t kArmJoints = 7;
using Pose = std::array<double, kArmJoints>;

// A joint's position, and its differences over a tick, as the robot works them out to check its limits.
struct JointMotion {
    double position = 0, velocity = 0, acceleration = 0;

    JointMotion moved_to(double next) const;
};

class GuardedArm {
public:
    struct Progress {
        Pose start{};
        double seconds = 0, seconds_at_rest = 0;
    };

    // Gives the wanted pose, which may jump or collide, or nothing to stop and finish. It is called once for each
    // millisecond, lost ones too, in the real-time loop: it must not block.
    using Command = std::function<std::optional<Pose>(const Progress&)>;

    struct Outcome {
        // The last tick that had a command. After a fault, the arm has stopped and finished.
        standoff_report report{};
        // The ticks that the robot had no command for, and the most radians that it was from the guard's output.
        unsigned lost_ticks = 0;
        double deviation = 0;
    };

    // Takes what `standoff bake` wrote. Throws if it is not a model of a Franka arm with limits that the arm can keep.
    explicit GuardedArm(const std::string& model_path);
    GuardedArm(const GuardedArm&) = delete;

    // Moves the robot, and returns when it is at rest again. libfranka's exceptions pass through.
    Outcome control(franka::Robot& robot, const Command& command);

    std::string part_name(standoff_part part) const;

private:
    void start(const Pose& pose);
    void tick(const Command& command, const Pose& measured, float period);
    franka::JointPositions answer(const Command& command, const franka::RobotState& state, uint64_t milliseconds);

    std::vector<uint8_t> model_;
    std::vector<uint64_t> memory_;
    standoff_guard* guard_ = nullptr;
    std::vector<standoff_joint> joints_;
    // Poses of the model: the arm's joints, and then any fingers.
    std::vector<float> wanted_, measured_, output_;

    // The guard's outputs, and the commands that the robot follows. They differ only after a lost packet.
    std::array<JointMotion, kArmJoints> proven_, sent_;
    Progress progress_;
    Outcome outcome_;
    bool is_finishing_ = false, is_outside_proof_ = false;
};
