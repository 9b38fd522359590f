/* Random numbers as functions of their place in a run, so that no order of work can change them. */
#ifndef GCOLOR_BASE_RANDOM_H
#define GCOLOR_BASE_RANDOM_H

#include <stdint.h>

/* Marks a function that is compiled for the GPU and the CPU alike. */
#ifdef __CUDACC__
#define RULE static __host__ __device__ __forceinline__
#else
#define RULE static inline
#endif

#define SPLITMIX_STEP UINT64_C(0x9e3779b97f4a7c15)

/* The finalizer of SplitMix64, a bijection. */
RULE uint64_t scramble(uint64_t x) {
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9U;
  x = (x ^ x >> 27) * 0x94d049bb133111ebU;
  return x ^ x >> 31;
}

RULE uint32_t random_stream(uint64_t seed, uint64_t generation, uint64_t worker) {
  return (uint32_t)scramble(scramble(scramble(seed + SPLITMIX_STEP) + generation) + worker);
}

RULE uint32_t step_noise(uint32_t stream, uint32_t step) {
  uint32_t x = stream + step * 0x9e3779b9U;
  x = (x ^ x >> 16) * 0x85ebca6bU;
  x = (x ^ x >> 13) * 0xc2b2ae35U;
  return x ^ x >> 16;
}

/* Cheaper than step_noise, since it runs once for each candidate. Only its high half is well mixed. */
RULE uint32_t item_noise(uint32_t noise, uint32_t item) {
  const uint32_t x = (noise + item) * 0x9e3779b1U;
  return (x ^ x >> 15) * 0x85ebca6bU;
}

#endif
