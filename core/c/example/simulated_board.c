// A board with lagging servos, whose operator drives the arm at the table and then lifts it. It prints each tick.
#include <stdio.h>

#include "board.h"

static int tick;
static float position[JOINTS];
static bool lamp;

bool wait_for_tick(void) {
    printf("%d %.9g %.9g %.9g %d\n", tick, (double)position[0], (double)position[1], (double)position[2], lamp);
    return ++tick <= 800;
}

bool read_positions(float measured[JOINTS]) {
    for (int joint = 0; joint < JOINTS; joint++) {
        measured[joint] = position[joint];
    }
    return tick % 97 != 50;
}

void write_goals(const float goals[JOINTS]) {
    // Powers of two, so that a compiler that fuses the product and the sum gets the same bits.
    static const float eagerness[JOINTS] = {0.25f, 0.5f, 0.25f};
    for (int joint = 0; joint < JOINTS; joint++) {
        position[joint] += eagerness[joint] * (goals[joint] - position[joint]);
    }
}

void get_command(float command[JOINTS]) {
    command[ARM_INDEX_PAN] = 0.5f;
    command[ARM_INDEX_SHOULDER] = tick < 400 ? 1.0f : -0.75f;
    command[ARM_INDEX_ELBOW] = 0.5f;
}

bool stop_pressed(void) {
    return tick >= 450 && tick < 500;
}

void set_fault_lamp(bool on) {
    lamp = on;
}
