// Calls the guard in each floating-point mode that its proof does not cover. Prints each check that fails.
#include <stdio.h>
#include <string.h>

#include "standoff.h"

extern const uint8_t arm_model[], fitted_model[];
extern const size_t arm_model_size, fitted_model_size;

// Each list has the three other ways to round, and then those to flush.
#if defined(__x86_64__)
static const uint32_t modes[] = {1 << 13, 2 << 13, 3 << 13, 1 << 15, 1 << 6, 1 << 15 | 1 << 6};
static void set_mode(uint32_t mode) {
    __builtin_ia32_ldmxcsr(0x1f80 | mode);
}
#else
static const uint32_t modes[] = {1 << 22, 2 << 22, 3 << 22, 1 << 24};
static void set_mode(uint32_t mode) {
#if defined(__aarch64__)
    __builtin_aarch64_set_fpcr(mode);
#else
    __builtin_arm_set_fpscr(mode);
#endif
}
#endif

static int failures;
static uint32_t mode;
#define CHECK(condition) \
    (void)((condition) || (failures++, printf("line %d, mode %lx: %s\n", __LINE__, (unsigned long)mode, #condition)))
#define OK(call) CHECK((call) == STANDOFF_OK)
#define REFUSED(call) CHECK((call) == STANDOFF_FLOAT_MODE)

static const float level[3] = {0, 0, 0}, turned[3] = {1, 0, 0};
static const standoff_placement away = {{1, 1, 1}, {0, 0, 0}};
static uint64_t memory[4096], before[4096];
static standoff_guard *guard;
static standoff_report report;
static float output[3];

static standoff_status start(const uint8_t *model, size_t size) {
    return standoff_init(memory, sizeof memory, model, size, level, 3, &guard);
}

static void step(void) {
    OK(standoff_step(guard, turned, 3, 0.005f, output, &report));
}

static bool is_faulted(void) {
    return report.fault && report.cause == STANDOFF_CAUSE_FLOAT_MODE;
}

static void calls_are_refused_and_change_nothing(void) {
    standoff_part table, forearm, part;
    standoff_check answer = {0};
    standoff_gap gap;
    size_t count;
    bool done;
    set_mode(mode);
    REFUSED(start(arm_model, arm_model_size));
    set_mode(0);
    OK(start(arm_model, arm_model_size));
    OK(standoff_find_part(guard, "table", &table));
    OK(standoff_find_part(guard, "forearm", &forearm));
    OK(standoff_begin_points(guard, 0.01f, NULL, 0, 0));
    memcpy(before, memory, sizeof memory);
    set_mode(mode);
    REFUSED(standoff_restart(guard, turned, 3));
    REFUSED(standoff_nearest(guard, level, 3, &gap));
    REFUSED(standoff_check_pose(guard, level, 3, &answer));
    REFUSED(standoff_check_poses(guard, level, 3, 1, &answer));
    REFUSED(standoff_check_segment(guard, level, turned, 3, &answer));
    REFUSED(standoff_check_trajectory(guard, level, 3, 1, &answer, &count));
    REFUSED(standoff_add_sphere(guard, 0.1f, &away, &part));
    REFUSED(standoff_move_obstacle(guard, table, &away));
    REFUSED(standoff_remove_obstacle(guard, table));
    REFUSED(standoff_pick_up(guard, table, forearm));
    REFUSED(standoff_put_down(guard, table));
    REFUSED(standoff_check_pair(guard, table, forearm, false));
    REFUSED(standoff_set_margin(guard, table, 0));
    REFUSED(standoff_set_pair_margin(guard, table, forearm, 0));
    REFUSED(standoff_keep_in(guard, 9, 9, 9, &away));
    REFUSED(standoff_remove_keep_in(guard));
    REFUSED(standoff_add_points(guard, away.xyz, 1, &count));
    REFUSED(standoff_finish_points(guard, &done));
    REFUSED(standoff_set_points(guard, away.xyz, 1, 0.01f, NULL, 0));
    set_mode(0);
    CHECK(answer.verdict == STANDOFF_VERDICT_UNDECIDED && !memcmp(before, memory, sizeof memory));
}

static void calls_on_a_mesh_are_refused(void) {
    float ends[6] = {0, 0, 0, 1, 0, 0};
    const standoff_mesh_setup setup = {.vertex_count = 2, .cables = (const uint32_t[]){0, 1}, .cable_count = 1};
    const standoff_mesh_step masses = {.inverse_masses = level};
    standoff_mesh *mesh;
    size_t count;
    OK(standoff_mesh_init(memory, sizeof memory, &setup, ends, &mesh));
    set_mode(mode);
    REFUSED(standoff_mesh_init(memory, sizeof memory, &setup, ends, &mesh));
    REFUSED(standoff_mesh_check(mesh, ends, 2, &count));
    REFUSED(standoff_mesh_sweep(mesh, ends, ends, 2, 0, &(standoff_hit){0}));
    REFUSED(standoff_mesh_untangle(mesh, ends, 2, NULL, 0, 0, 1, ends, &(standoff_untangled){0}));
    REFUSED(standoff_mesh_resolve(mesh, ends, ends, 2, &masses, ends, &(standoff_mesh_report){0}));
    set_mode(0);
}

// How far the pan goes on, when the mode changes or else a stop is asked for.
static float overrun(const uint8_t *model, size_t size, bool changes_mode) {
    OK(start(model, size));
    for (int tick = 0; tick < 20; tick++) {
        step();
    }
    const float from = output[0];
    CHECK(from > 0 && !report.fault);
    set_mode(changes_mode ? mode : 0);
    for (int tick = 0; tick < 100; tick++) {
        if (changes_mode) {
            step();
            CHECK(is_faulted());
        } else {
            OK(standoff_stop(guard, 3, 0.005f, output, &report));
        }
    }
    set_mode(0);
    const float to = output[0];
    CHECK(report.motion == STANDOFF_MOTION_HELD);
    step();
    CHECK(output[0] > to && !report.fault);
    return to - from;
}

static void a_moving_arm_follows_its_stop(const uint8_t *model, size_t size) {
    const float difference = overrun(model, size, true) - overrun(model, size, false);
    CHECK(-1e-6f < difference && difference < 1e-6f);
}

// An interrupt takes its mode from FPDSCR, whatever the thread's is.
static void an_interrupt_has_its_own_mode(void) {
#if defined(__ARM_ARCH_7EM__)
    static void (*vectors[64])(void) __attribute__((aligned(256))) = {[11] = step};
    volatile uint32_t *const vtor = (uint32_t *)0xE000ED08, *const fpdscr = (uint32_t *)0xE000EF3C;
    OK(start(arm_model, arm_model_size));
    *vtor = (uint32_t)vectors;
    *fpdscr = mode;
    __asm__ volatile("dsb; svc 0" ::: "memory");
    CHECK(is_faulted());
    step();
    CHECK(!report.fault);
    *fpdscr = 0;
    __asm__ volatile("dsb; svc 0" ::: "memory");
    CHECK(!report.fault);
#endif
}

int main(void) {
    for (size_t index = 0; index < sizeof modes / sizeof *modes; index++) {
        mode = modes[index];
        calls_are_refused_and_change_nothing();
        calls_on_a_mesh_are_refused();
        a_moving_arm_follows_its_stop(arm_model, arm_model_size);
        a_moving_arm_follows_its_stop(fitted_model, fitted_model_size);
        an_interrupt_has_its_own_mode();
    }
    CHECK(strstr(standoff_status_text(STANDOFF_FLOAT_MODE), "floating-point mode"));
    printf("%d failed\n", failures);
    return 0;
}
