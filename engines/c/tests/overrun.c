// Lies about a buffer's length. The sanitizer must stop it, which shows that it watches the library's own writes.
#include "check.h"

int main(void) {
    LiteNoise *noise;
    OK(lite_noise_new(1, 2, NULL, &noise));
    lite_noise_sample(noise, 1, 2, 0, 0, malloc(1));
    return 0;
}
