// Moves a Franka arm toward a pose, as far as that is proven clear. Put your own motion in the place of `command`.
#include <algorithm>
#include <cmath>
#include <csignal>
#include <cstdlib>
#include <iostream>
#include <stdexcept>

#include "guarded_arm.h"

namespace {

constexpr const char* kUsage = "usage: guarded_move ADDRESS MODEL SECONDS Q1 Q2 Q3 Q4 Q5 Q6 Q7 [--no-realtime]";

// Once the move's time is over, it ends when the arm has rested for so many seconds, or else after the second number.
constexpr double kRest = 0.2, kLongestWait = 10;

volatile std::sig_atomic_t is_interrupted = 0;

double number(const std::string& text) {
    char* end;
    const double value = std::strtod(text.c_str(), &end);
    if (text.empty() || *end || !std::isfinite(value)) {
        throw std::runtime_error("`" + text + "` is not a number\n" + kUsage);
    }
    return value;
}

// Says how the move ended, and gives the exit status.
int summarize(const GuardedArm& arm, const GuardedArm::Outcome& outcome) {
    const standoff_report& report = outcome.report;
    std::cout << "lost ticks: " << outcome.lost_ticks << "\ngreatest deviation: " << outcome.deviation << " rad\n";
    if (report.fault) {
        throw std::runtime_error("stopped by a fault: see STANDOFF_CAUSE " + std::to_string(report.cause));
    } else if (is_interrupted) {
        std::cout << "interrupted\n";
    } else if (report.motion == STANDOFF_MOTION_FREE) {
        std::cout << "reached the goal\n";
        return 0;
    } else if (report.cause == STANDOFF_CAUSE_PAIR) {
        std::cout << "blocked by " << arm.part_name(report.parts[0]) << " / " << arm.part_name(report.parts[1]) << "\n";
    } else if (report.joint != STANDOFF_NONE) {
        std::cout << "blocked by a limit of joint " << report.joint + 1 << "\n";
    } else {
        std::cout << "blocked: see STANDOFF_CAUSE " << report.cause << "\n";
    }
    return 1;
}

int run(std::vector<std::string> arguments) {
    const auto flag = std::find(arguments.begin(), arguments.end(), "--no-realtime");
    const bool is_realtime = flag == arguments.end();
    if (!is_realtime) {
        arguments.erase(flag);
    }
    if (arguments.size() != 3 + kArmJoints || arguments[0].empty()) {
        throw std::runtime_error(kUsage);
    }
    const double duration = number(arguments[2]);
    Pose goal;
    std::transform(arguments.begin() + 3, arguments.end(), goal.begin(), number);

    // A minimum-jerk move. It knows nothing of obstacles or limits.
    const auto command = [&](const GuardedArm::Progress& now) -> std::optional<Pose> {
        const double over = now.seconds - duration;
        if (is_interrupted || std::min(over, now.seconds_at_rest) > kRest || over > kLongestWait) {
            return std::nullopt;
        }
        const double time = over < 0 ? now.seconds / duration : 1;
        const double share = time * time * time * (10 - 15 * time + 6 * time * time);
        Pose pose;
        for (size_t joint = 0; joint < kArmJoints; joint++) {
            pose[joint] = (1 - share) * now.start[joint] + share * goal[joint];
        }
        return pose;
    };

    GuardedArm arm(arguments[1]);
    franka::Robot robot(arguments[0], is_realtime ? franka::RealtimeConfig::kEnforce : franka::RealtimeConfig::kIgnore);
    std::signal(SIGINT, [](int) { is_interrupted = 1; });
    return summarize(arm, arm.control(robot, command));
}

}  // namespace

int main(int count, char** arguments) {
    try {
        return run({arguments + 1, arguments + count});
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << "\n";
        return 2;
    }
}
