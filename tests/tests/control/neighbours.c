// Uses the guard beside other libraries: the firmware's own, or with RUST a second one in Rust.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "standoff.h"

extern const uint8_t arm_model[];
extern const size_t arm_model_size;

int own_copies;
uint8_t second_library_at(size_t index);

int main(void) {
    static uint64_t memory[4096];
    const float level[3] = {0, 0, 0};
    standoff_guard *guard;
    standoff_gap nearest;
    if (standoff_init(memory, sizeof memory, arm_model, arm_model_size, level, 3, &guard) ||
        standoff_nearest(guard, level, 3, &nearest)) {
        return 1;
    }
    printf("gap: %.9g\n", (double)nearest.gap);
#ifdef RUST
    printf("second library: %d\n", second_library_at(2));
#else
    float copy[3];
    own_copies = 0;
    memcpy(copy, level, sizeof copy);
    const int copies = own_copies;
    printf("own sqrtf: %d, own memcpy: %d\n", sqrtf(4) == -4, copies);
#endif
    return 0;
}
