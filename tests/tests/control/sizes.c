// Two guards in one program, each in the memory that its baked header states.
#include <stdio.h>

#include "arm.h"
#include "fitted.h"
#include "standoff.h"

static uint64_t arm_memory[ARM_MEMORY_SIZE / sizeof(uint64_t)], fitted_memory[FITTED_MEMORY_SIZE / sizeof(uint64_t)];

// What this target needs beyond the words that the host has counted: the guard's own state, whatever the model.
static size_t state_size(const uint8_t *model, size_t model_size, size_t words) {
    size_t size = 0;
    standoff_memory_size(model, model_size, &size);
    return size - words * sizeof(uint32_t);
}

static bool starts(void *memory, size_t memory_size, const uint8_t *model, size_t model_size) {
    static const float level[ARM_JOINTS] = {0};
    standoff_guard *guard;
    return standoff_init(memory, memory_size, model, model_size, level, ARM_JOINTS, &guard) == STANDOFF_OK;
}

int main(void) {
    bool both_start = starts(arm_memory, sizeof arm_memory, arm_model, ARM_MODEL_SIZE) &&
                      starts(fitted_memory, sizeof fitted_memory, fitted_model, FITTED_MODEL_SIZE);
    bool same_words = state_size(arm_model, sizeof arm_model, ARM_MEMORY_WORDS) ==
                      state_size(fitted_model, sizeof fitted_model, FITTED_MEMORY_WORDS);
    printf("both start: %d, the same words: %d\n", both_start, same_words);
    return 0;
}
