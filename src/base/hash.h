// A fingerprint of content, for noticing change. It is no defence against forgery.
#pragma once

#include <isa-l/crc64.h>
#include <stdint.h>
#include <string.h>

// Start from 0. The length counts, so that ("ab", "c") differs from ("a", "bc").
static inline uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    uint64_t length = size;
    hash = crc64_ecma_refl(hash, (const unsigned char *)&length, sizeof length);
    return size ? crc64_ecma_refl(hash, bytes, size) : hash;
}

static inline uint64_t hash_text(uint64_t hash, const char *text)
{
    return hash_bytes(hash, text, strlen(text));
}

static inline uint64_t hash_number(uint64_t hash, uint64_t number)
{
    return hash_bytes(hash, &number, sizeof number);
}
