// What the C tests share. They run in the root of the repository.
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lite.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

#define CHECK(condition)                                                                                    \
    do {                                                                                                    \
        if (!(condition)) {                                                                                 \
            fprintf(stderr, "%s:%d: %s\n  last error: %s\n", __FILE__, __LINE__, #condition, lite_error()); \
            exit(1);                                                                                        \
        }                                                                                                   \
    } while (0)

#define OK(call) CHECK((call) == LITE_OK)
#define FAILS(call, status, words) CHECK((call) == (status) && strstr(lite_error(), words))

enum { AIR, BEDROCK, STONE, SAND, WATER, OIL, FIRE, SMOKE, ACID };

// A whole file, with a zero after it.
static inline char *read_file(const char *path, size_t *length) {
    FILE *file = fopen(path, "rb");
    CHECK(file && fseek(file, 0, SEEK_END) == 0);
    *length = (size_t)ftell(file);
    rewind(file);
    char *bytes = calloc(*length + 1, 1);
    CHECK(bytes && fread(bytes, 1, *length, file) == *length);
    fclose(file);
    return bytes;
}

// Fails unless goldens/CRATE/hashes.txt has the 64-bit FNV-1a of these bytes under this name.
static inline void golden(const char *crate, const char *name, const void *bytes, size_t length) {
    uint64_t hash = 0xcbf29ce484222325;
    for (size_t at = 0; at < length; at++) hash = (hash ^ ((const uint8_t *)bytes)[at]) * 0x100000001b3;
    char path[100], line[100];
    snprintf(path, sizeof path, "goldens/%s/hashes.txt", crate);
    snprintf(line, sizeof line, "%016" PRIx64 " %s\n", hash, name);
    char *hashes = read_file(path, &length);
    if (!strstr(hashes, line)) {
        fprintf(stderr, "%s lacks the line %s", path, line);
        exit(1);
    }
    free(hashes);
    printf("golden %s: %s", crate, line);
}
