#include "arm.h"
#include "board.h"
#include "standoff.h"

#define PERIOD 0.005f

static uint64_t memory[ARM_MEMORY_SIZE / sizeof(uint64_t)];

int main(void) {
    standoff_guard *guard;
    standoff_report report;
    float measured[JOINTS], command[JOINTS], goals[JOINTS];

    while (!read_positions(measured)) {
    }
    standoff_status status = standoff_init(memory, sizeof memory, arm_model, ARM_MODEL_SIZE, measured, JOINTS, &guard);

    while (status == STANDOFF_OK && wait_for_tick()) {
        bool has_reading = read_positions(measured);
        get_command(command);
        if (has_reading && !stop_pressed()) {
            status = standoff_step_measured(guard, command, measured, JOINTS, PERIOD, goals, &report);
        } else {
            status = standoff_stop(guard, JOINTS, PERIOD, goals, &report);
        }
        if (status == STANDOFF_OK) {
            write_goals(goals);
            set_fault_lamp(report.fault || !has_reading);
        }
    }
    return status;
}
