// What the loop needs of your board. Positions are radians, in the order of the model's joints.
#include <stdbool.h>

#include "arm.h"

#define JOINTS ARM_JOINTS

// Returns false to end the loop.
bool wait_for_tick(void);
// Returns false after a bus error.
bool read_positions(float measured[JOINTS]);
void write_goals(const float goals[JOINTS]);
void get_command(float command[JOINTS]);
bool stop_pressed(void);
void set_fault_lamp(bool on);
