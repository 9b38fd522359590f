/* The constants of star coloring, each with its reason. Work is counted in steps of about a nanosecond. */
#ifndef GCOLOR_SOLVER_STAR_TUNING_H
#define GCOLOR_SOLVER_STAR_TUNING_H

enum {
  /* The greedy. It is true first fit only within a batch of colors: bcsstk13 gets 90 so, and 98 in batches of 64. */
  STAR_BATCH_WORDS = 8,
  STAR_PERIODS = 64, /* that are tried; the wrong ones mostly fail at the first vertices */
  STAR_SQUARE_PATHS =
      1 << 25, /* paths of two edges in a square that is built; DSATUR wins on flat meshes, which have few */

  /* Steps. The first are short, so that a small graph is settled at once, and each doubles until it is about 20 ms. */
  STAR_FIRST_SLICE = 500000,
  STAR_SLICE = 20000000,
  STAR_ANTS_BYTES = 1 << 30, /* for all ants by default; where one takes much of this, more ants gain little */

  /* An ant's attempt. Heavy first weights make a calm search, which suits random graphs; light ones suit meshes. */
  STAR_FIRST_WEIGHTS = 4,      /* 1, 4, 16 and 64 */
  STAR_LIGHT_WEIGHTS = 2,      /* of those, for a first attempt: they are quicker */
  STAR_TENURE = 3,             /* a vertex that has moved rests for up to so many moves; 10 costs bcsstk13 two colors */
  STAR_PATIENCE = 20000,       /* moves without fewer faults, plus one a vertex, times the terms of Luby's sequence */
  STAR_HUB_DEGREES = 8,        /* a vertex of over so many times the mean degree is priced only now and then */
  STAR_SLOTS_PER_NEIGHBOR = 3, /* up to this a row has a slot for every color, and is priced with vector instructions */

  /* The prover, on the first ant's time. */
  STAR_FIRST_PROOF_WORK = 1000000, /* part of the first bound: enough for trees, bands and grids */
  STAR_PROVER_QUARTERS = 1,
  STAR_TINY_PROVER_QUARTERS = 3, /* the ants soon have a tiny graph's optimum, and only its proof is missing */
  STAR_TRIAL_WORK = 200000,      /* for a part; a quarter more after each that is left undecided */
  STAR_FRONTIER = 1024           /* the candidates for a part's next vertex, so that a hub adds few */
};

#endif
