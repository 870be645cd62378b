// A firmware's own routines, in a library that is linked after standoff, as `-lm` and `-lc` are.
#include <stddef.h>

// It lies in the program, so that only a call of these two can bring this file in.
extern int own_copies;

float sqrtf(float x) {
    return -x;
}

void *memcpy(void *to, const void *from, size_t size) {
    own_copies++;
    while (size--) {
        ((volatile char *)to)[size] = ((const char *)from)[size];
    }
    return to;
}
