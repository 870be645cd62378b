// Calls the whole C API on the arm of docs/example, on the host and on the Cortex-M4. Prints each check that fails.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "standoff.h"

// Programs that are built already rely on these.
_Static_assert(sizeof(standoff_status) == 4 && sizeof(standoff_part) == 4, "");
_Static_assert(sizeof(standoff_report) == 48 && offsetof(standoff_report, clearance) == 20, "");
_Static_assert(offsetof(standoff_report, fault) == 24 && offsetof(standoff_report, astray) == 28, "");
_Static_assert(sizeof(standoff_check) == 32 && sizeof(standoff_gap) == 32 && sizeof(standoff_placement) == 24, "");
_Static_assert(sizeof(standoff_joint) == 2 * sizeof(void *) + 40, "");

extern const uint8_t arm_model[], fitted_model[];
extern const size_t arm_model_size, fitted_model_size;

static int failures;
#define CHECK(condition) (void)((condition) || (failures++, printf("line %d: %s\n", __LINE__, #condition)))
#define OK(call) CHECK((call) == STANDOFF_OK)

static const float level[3] = {0, 0, 0}, down[3] = {0, 1, 0}, turned[3] = {1, 0, 0};
static uint64_t memory[4096], copy[4096];
static standoff_guard *guard;
static standoff_part forearm, table;
static standoff_report report;
static float output[3];

static bool is_pair(const standoff_part parts[2], standoff_part a, standoff_part b) {
    return (parts[0] == a && parts[1] == b) || (parts[0] == b && parts[1] == a);
}

static void start(void) {
    OK(standoff_init(memory, sizeof memory, arm_model, arm_model_size, level, 3, &guard));
    OK(standoff_find_part(guard, "forearm", &forearm));
    OK(standoff_find_part(guard, "table", &table));
}

static void drive(const float command[3]) {
    for (int tick = 0; tick < 300; tick++) {
        OK(standoff_step(guard, command, 3, 0.005f, output, &report));
    }
}

static bool is_clear(const float pose[3]) {
    standoff_check answer;
    OK(standoff_check_pose(guard, pose, 3, &answer));
    return answer.verdict == STANDOFF_VERDICT_CLEAR;
}

static void memory_and_model(void) {
    size_t size = 0;
    uint8_t *bytes = (uint8_t *)memory, *model = (uint8_t *)copy + 1;
    OK(standoff_memory_size(arm_model, arm_model_size, &size));
    CHECK(size < sizeof memory && arm_model_size < sizeof copy);
    CHECK(standoff_memory_size(NULL, 8, &size) == STANDOFF_NULL);
    CHECK(standoff_memory_size(arm_model, arm_model_size, NULL) == STANDOFF_NULL);
    CHECK(standoff_memory_size(arm_model, arm_model_size - 1, &size) == STANDOFF_BAD_MODEL);
    CHECK(standoff_memory_size(arm_model, SIZE_MAX, &size) == STANDOFF_WRONG_LENGTH);
    CHECK(standoff_init(NULL, size, arm_model, arm_model_size, level, 3, &guard) == STANDOFF_NULL);
    CHECK(standoff_init(memory, size, arm_model, arm_model_size, NULL, 3, &guard) == STANDOFF_NULL);
    CHECK(standoff_init(memory, size, arm_model, arm_model_size, level, 3, NULL) == STANDOFF_NULL);
    CHECK(standoff_init(bytes + 4, size, arm_model, arm_model_size, level, 3, &guard) == STANDOFF_MISALIGNED);
    CHECK(standoff_init(memory, size - 1, arm_model, arm_model_size, level, 3, &guard) == STANDOFF_MEMORY_TOO_SMALL);
    CHECK(standoff_init(memory, size, arm_model, arm_model_size, level, 2, &guard) == STANDOFF_WRONG_LENGTH);
    CHECK(standoff_init(memory, size, arm_model, arm_model_size, (float[]){0, NAN, 0}, 3, &guard) == STANDOFF_BAD_VALUE);
    memcpy(copy, arm_model, arm_model_size);
    CHECK(standoff_init(copy, size, (uint8_t *)copy, arm_model_size, level, 3, &guard) == STANDOFF_OVERLAP);
    CHECK(standoff_init(memory, size, arm_model, arm_model_size, (float *)memory, 3, &guard) == STANDOFF_OVERLAP);
    CHECK(standoff_init(memory, size, arm_model, arm_model_size, level, 3, (void *)memory) == STANDOFF_OVERLAP);
    CHECK(guard == NULL);

    // Dirty memory of just the size needed, and a model at an odd address.
    memset(memory, 0xA5, sizeof memory);
    memcpy(model, arm_model, arm_model_size);
    OK(standoff_init(memory, size, model, arm_model_size, level, 3, &guard));
    drive(down);
    for (size_t at = size; at < sizeof memory; at++) {
        CHECK(bytes[at] == 0xA5);
    }
    model[arm_model_size - 1] ^= 1;
    CHECK(standoff_memory_size(model, arm_model_size, &size) == STANDOFF_BAD_MODEL);
    memcpy(copy, memory, sizeof memory);
    CHECK(standoff_stop((standoff_guard *)copy, 3, 0.005f, output, &report) == STANDOFF_NOT_A_GUARD);
    CHECK(standoff_stop(NULL, 3, 0.005f, output, &report) == STANDOFF_NULL);
    CHECK(strstr(standoff_status_text(STANDOFF_MISALIGNED), "aligned") && strlen(standoff_status_text(9999)) > 0);
}

static void names(void) {
    standoff_joint joint;
    standoff_name name;
    standoff_part part;
    OK(standoff_joint_at(guard, 1, &joint));
    CHECK(joint.name.length == 8 && !memcmp(joint.name.text, "shoulder", 8));
    CHECK(joint.lower == -1.5f && joint.upper == 1.5f && joint.velocity == 2 && joint.acceleration == 20);
    CHECK(joint.resolution == 0.0016f && joint.jerk == INFINITY);
    CHECK(standoff_joint_at(guard, 3, &joint) == STANDOFF_NOT_FOUND);
    OK(standoff_part_name(guard, table, &name));
    CHECK(name.length == 5 && !memcmp(name.text, "table", 5));
    CHECK(standoff_part_name(guard, 0x10000 + table, &name) == STANDOFF_NOT_FOUND);
    CHECK(standoff_find_part(guard, "\xFF", &part) == STANDOFF_NOT_FOUND);
    CHECK(standoff_find_part(guard, NULL, &part) == STANDOFF_NULL);
}

static void steps(void) {
    float in_place[3] = {1, 0, 0};
    OK(standoff_step_measured(guard, level, level, 3, 0, output, &report));
    CHECK(!report.fault && report.astray == STANDOFF_NONE && !memcmp(output, level, sizeof output));
    OK(standoff_step(guard, in_place, 3, 0.005f, in_place, &report));
    CHECK(in_place[0] > 0 && in_place[0] < 0.001f && report.motion == STANDOFF_MOTION_LIMITED);
    CHECK(report.cause == STANDOFF_CAUSE_ACCELERATION_LIMIT && report.joint == 0 && report.parts[0] == STANDOFF_NONE);
    drive(turned);
    CHECK(!memcmp(output, turned, sizeof output) && report.motion == STANDOFF_MOTION_FREE && !report.cause);
    OK(standoff_step(guard, (float[]){NAN, 0, 0}, 3, 0.005f, output, &report));
    CHECK(report.fault && report.cause == STANDOFF_CAUSE_BAD_COMMAND && output[0] == 1);
    OK(standoff_step_measured(guard, level, (float[]){NAN, 0, 0}, 3, 0.005f, output, &report));
    CHECK(report.fault && report.cause == STANDOFF_CAUSE_BAD_READING && report.motion == STANDOFF_MOTION_HELD);
    OK(standoff_step(guard, level, 3, -1, output, &report));
    CHECK(report.fault && report.cause == STANDOFF_CAUSE_BAD_PERIOD);
    CHECK(standoff_step_measured(guard, level, NULL, 3, 0.005f, output, &report) == STANDOFF_NULL);
    CHECK(standoff_step(guard, level, 3, 0.005f, NULL, &report) == STANDOFF_NULL);
    CHECK(standoff_step(guard, level, 3, 0.005f, output, NULL) == STANDOFF_NULL);
    CHECK(standoff_stop(guard, 4, 0.005f, output, &report) == STANDOFF_WRONG_LENGTH);
    OK(standoff_restart(guard, level, 3));
    OK(standoff_stop(guard, 3, 0.005f, output, &report));
    CHECK(output[0] == 0 && report.cause == STANDOFF_CAUSE_STOP && !report.fault);
    drive(down);
    CHECK(report.cause == STANDOFF_CAUSE_PAIR && report.clearance >= 0.005f && report.clearance < 0.01f);
    CHECK(report.parts[0] == table || report.parts[1] == table);
}

static void queries(void) {
    standoff_gap nearest;
    standoff_check answer;
    // The tip is 0.15 - 0.4 sin q - 0.01 cos q above the table: 0.02224 at 0.3, and the margin at 0.3459.
    OK(standoff_nearest(guard, (float[]){0, 0.3f, 0}, 3, &nearest));
    CHECK(is_pair(nearest.parts, forearm, table) && nearest.gap > 0.0217f && nearest.gap <= 0.02224f);
    CHECK(is_clear(level) && !is_clear(down));
    OK(standoff_check_segment(guard, level, down, 3, &answer));
    CHECK(answer.verdict == STANDOFF_VERDICT_BLOCKED && is_pair(answer.parts, forearm, table));
    CHECK(answer.fraction > 0.335f && answer.fraction <= 0.346f);
    OK(standoff_check_segment(guard, level, turned, 3, &answer));
    CHECK(answer.verdict == STANDOFF_VERDICT_CLEAR && answer.fraction == 1);
    CHECK(standoff_check_pose(guard, (float[]){0, NAN, 0}, 3, &answer) == STANDOFF_BAD_VALUE);

    float way[4][3] = {{0, 0, 0}, {0.2f, 0, 0}, {0.2f, 1, 0}, {0, NAN, 0}};
    standoff_check answers[4] = {{0}};
    size_t reached = 9;
    CHECK(standoff_check_poses(guard, *way, 3, 4, answers) == STANDOFF_BAD_VALUE);
    CHECK(answers[0].verdict == STANDOFF_VERDICT_UNDECIDED);
    OK(standoff_check_poses(guard, *way, 3, 3, answers));
    CHECK(answers[1].verdict == STANDOFF_VERDICT_CLEAR && answers[2].verdict == STANDOFF_VERDICT_BLOCKED);
    OK(standoff_check_trajectory(guard, *way, 3, 2, &answer, &reached));
    CHECK(answer.verdict == STANDOFF_VERDICT_CLEAR && reached == 1);
    OK(standoff_check_trajectory(guard, *way, 3, 3, &answer, &reached));
    CHECK(answer.verdict == STANDOFF_VERDICT_BLOCKED && reached == 1 && answer.fraction > 0.335f);
    CHECK(standoff_check_trajectory(guard, *way, 3, 0, &answer, &reached) == STANDOFF_WRONG_LENGTH);
}

static void obstacles(void) {
    // On the forearm at the turned pose.
    const standoff_placement there = {{0.189f, 0.2945f, 0.15f}, {0, 0, 0}}, away = {{0, 0, 2}, {0, 0, 0}};
    standoff_part ball, other;
    OK(standoff_add_sphere(guard, 0.02f, &there, &ball));
    CHECK(!is_clear(turned));
    OK(standoff_check_pair(guard, ball, forearm, false));
    CHECK(is_clear(turned));
    OK(standoff_check_pair(guard, ball, forearm, true));
    OK(standoff_move_obstacle(guard, ball, &away));
    CHECK(is_clear(turned));
    OK(standoff_remove_obstacle(guard, ball));
    CHECK(standoff_remove_obstacle(guard, ball) == STANDOFF_NOT_FOUND);
    CHECK(standoff_add_sphere(guard, -1, &there, &other) == STANDOFF_BAD_VALUE);
    CHECK(standoff_add_sphere(guard, 1, NULL, &other) == STANDOFF_NULL);

    // Rolled on to its side, it reaches from beside the arm to across it.
    OK(standoff_add_capsule(guard, 0.01f, 0.3f, &(standoff_placement){{0.3f, 0.1f, 0.15f}, {1.5708f, 0, 0}}, &other));
    CHECK(!is_clear(level));
    standoff_status status = STANDOFF_OK;
    for (int count = 0; count < 100 && status == STANDOFF_OK; count++) {
        status = standoff_add_box(guard, 0.1f, 0.1f, 0.1f, &away, &other);
    }
    CHECK(status == STANDOFF_FULL);
}

static void held_object(void) {
    const float dipped[3] = {0, 0.2f, 0};
    standoff_part brick;
    OK(standoff_add_box(guard, 0.02f, 0.02f, 0.2f, &(standoff_placement){{0.43f, 0, 0.15f}, {0, 0, 0}}, &brick));
    CHECK(is_clear(dipped));
    OK(standoff_pick_up(guard, brick, forearm));
    CHECK(!is_clear(dipped));
    OK(standoff_put_down(guard, brick));
    CHECK(is_clear(dipped));
}

static void margins_and_walls(void) {
    const float low[3] = {0, 0.3f, 0};
    OK(standoff_set_margin(guard, table, 0.03f));
    CHECK(!is_clear(low));
    OK(standoff_set_pair_margin(guard, table, forearm, 0.01f));
    CHECK(is_clear(low));
    CHECK(standoff_set_margin(guard, table, NAN) == STANDOFF_BAD_VALUE);
    OK(standoff_keep_in(guard, 1, 0.4f, 1, &(standoff_placement){{0, 0, 0}, {0, 0, 0}}));
    CHECK(is_clear(level) && !is_clear(turned));
    OK(standoff_remove_keep_in(guard));
    CHECK(is_clear(turned));
}

static void points(void) {
    static uint32_t scratch[512];
    const float cloud[] = {0, 0, 2, 0.189f, 0.2945f, 0.15f};
    size_t words = standoff_points_scratch_words(2);
    CHECK(words <= 512);
    OK(standoff_set_points(guard, cloud, 2, 0.01f, scratch, words));
    CHECK(is_clear(level) && !is_clear(turned));
    OK(standoff_set_points(guard, cloud, 1, 0.01f, NULL, 0));
    CHECK(is_clear(turned));

    /* The second point is on the arm when it is turned. */
    for (int drops = 1; drops >= 0; drops--) {
        size_t taken = 0;
        bool done = false;
        CHECK(standoff_add_points(guard, cloud, 2, &taken) == STANDOFF_NO_CLOUD);
        OK(standoff_begin_points(guard, 0.01f, drops ? turned : NULL, sizeof turned / sizeof *turned, 0.03f));
        OK(standoff_add_points(guard, cloud, 2, &taken));
        CHECK(taken == 2 && is_clear(turned));
        while (!done) {
            OK(standoff_finish_points(guard, &done));
        }
        CHECK(is_clear(turned) == drops);
    }
    OK(standoff_set_points(guard, cloud, 0, 0.01f, NULL, 0));
}

static void budget(void) {
    OK(standoff_set_budget(guard, 0));
    drive(down);
    CHECK(report.cause == STANDOFF_CAUSE_BUDGET && output[1] < 0.346f);
}

// The pan has a jerk limit, and is held where it starts.
static void fitted_servos(void) {
    standoff_joint joint;
    OK(standoff_init(memory, sizeof memory, fitted_model, fitted_model_size, level, 3, &guard));
    OK(standoff_joint_at(guard, 0, &joint));
    OK(standoff_step_measured(guard, turned, level, 3, 0.005f, output, &report));
    CHECK(joint.jerk == 500 && report.cause == STANDOFF_CAUSE_JERK_LIMIT && report.joint == 0);
    for (int tick = 0; tick < 300; tick++) {
        OK(standoff_step_measured(guard, (float[]){2, 0, 0}, (float[]){0, 0.024f, 0.005f}, 3, 0.005f, output, &report));
    }
    CHECK(report.astray == 0 && report.cause == STANDOFF_CAUSE_ASTRAY && report.joint == 0 && !report.fault);
}

#include "mesh_calls.h"

int main(void) {
    void (*const groups[])(void) = {
        names, steps, queries, obstacles, held_object, margins_and_walls, points, budget, meshes};
    memory_and_model();
    fitted_servos();
    for (size_t group = 0; group < sizeof groups / sizeof *groups; group++) {
        start();
        groups[group]();
    }
    printf("%d failed\n", failures);
    return 0;
}
