/* The constants that trade one kind of speed or quality for another. Any value gives proper colorings and true bounds.
   Those that the solver's decisions read change the coloring that a seed gives. */
#ifndef GCOLOR_BASE_TUNING_H
#define GCOLOR_BASE_TUNING_H

#include <stdint.h>

enum {
  /* Reductions. Work is counted in visits to a neighbor. */
  DOMINANCE_WORK = 4000000,    /* a few milliseconds, which finishes small graphs */
  DOMINANCE_PASSES = 3,        /* over the graph, at most, beyond that, and only while */
  TESTS_PER_REMOVAL = 50,      /* so many tests remove a vertex */
  LARGE_PASS_WORK = 1 << 20,   /* from here on a copy of the graph costs too much time and memory, unless it */
  LEAST_DROPPED_PART = 10,     /* drops this part of the vertices */
  MOST_COMPONENTS_IN_TURN = 8, /* with more that tie, an engine for each would cost more than one for all */

  /* Cliques. Work is counted in steps of about a nanosecond. */
  FIRST_CLIQUE_WORK = 4000000,        /* before the search starts, which it must not delay */
  MOST_FIRST_CLIQUE_WORK = 200000000, /* beyond that, at one for each edge */
  CLIQUE_SLICE = 20000000,            /* about 20 ms */
  CLIQUE_SLICES = 50,                 /* a second in all, after which the core is left to SAT and the search */
  MOST_WORK_PER_ROOT = 1 << 24,
  MOST_WORK_PER_DIVE = 1 << 25, /* so that one hard root holds up no other */
  ROOT_WORK_GROWTH = 16,        /* from round to round; steep, since each round starts its roots again */
  MOST_ROOT_CANDIDATES = 1024,  /* in a graph of bits; no harder root would finish */
  HUNT_WORK_PER_EDGE = 2,       /* for the local search, before any root of a graph of bits */
  HUNT_SHARE = 4,               /* times the work of each root that stays unfinished */
  CLIQUE_TRIALS = 20,
  SWAPS_PER_TRIAL = 60,
  TRIAL_HEAT = 16,
  CLIQUE_ARENA = 1024,   /* vertices; its matrix stays in the cache */
  SWAPS_PER_VERTEX = 4,  /* in a round of annealing */
  LEAST_HEAT = 1,        /* no one heat suits all graphs, so each round draws one of */
  HEATS = 8,             /* so many, each twice the last */
  NEAR_RECORD_PART = 30, /* a clique that lacks no more than this part of the largest gets */
  MOST_FAILURES = 8,     /* so many further rounds in which to grow */
  CLIQUE_TENURE = 8,     /* a member that leaves stays out until so many more have left */

  /* SAT. Where the gap is too wide to close, a little is still spent on narrowing it. */
  MOST_CLAUSES = 2000000, /* about 200 MB */
  CLAUSES_PER_CELL = 2,   /* the variables of a vertex and a color take as much memory as so many clauses */
  SAT_SLICE = 200000000,  /* clauses times conflicts */
  FIRST_CONFLICTS = 200,  /* for a formula, so that a look at each of many pieces is brief */
  MOST_CLAUSES_WITHOUT_HOPE = 100000,
  MOST_CONFLICTS_WITHOUT_HOPE = 10000,
  ORDERED_VERTICES = 64,         /* break the symmetry of colors; by then nearly all colors have appeared */
  FULL_CLIQUE_WORK = 30000000,   /* for finding the cliques that use every color */
  MOST_RANKED_CANDIDATES = 2000, /* for one of them, since ranking is quadratic and does not poll */

  /* The prover. */
  MOST_PROVER_THREADS = 3,    /* beside a GPU: one for each method that lasts */
  CLOSING_PER_NARROWING = 4,  /* seconds, where the two compete for one thread */
  PROVER_HEAD_START_MS = 200, /* or the first step, so that a quick search has the cores to itself */
  /* Most proofs come soon or never, so the prover's thread grows nicer, at no cost where a core is spare. */
  SECONDS_PER_DEMOTION = 2,
  NICENESS_PER_DEMOTION = 2,
  MOST_DEMOTIONS = 4,

  /* The fractional bound. Work is counted in steps of about a nanosecond. */
  FRACTIONAL_SLICE = 20000000,
  MOST_PROGRAM_ROWS = 1100, /* beyond, one factorization of the basis would delay the end of a run */
  MOST_COLUMNS_PER_ROW = 5, /* more make each pivot slow, so then only */
  KEPT_COLUMNS_PER_ROW = 3, /* so many stay */
  ROWS_PER_NEW_COLUMN = 4,  /* with so many new columns the program is solved again */
  PIVOTS_PER_SLICE = 1000,  /* each slice starts with a factorization */
  MOST_SEED_WALKS = 200,    /* to scale a coloring's weights */
  MOVES_PER_MEMBER = 3,     /* of its best set: a walk ends after so many without a better one */
  LEAST_WALK_TENURE = 2,
  WALK_TENURES = 6,
  GENERATION_PER_PROOF = 4,    /* times the work of the last exact search, before one for a bound that is not final */
  LEAST_HEAVY_WORK = 2000000,  /* any exact search gets this, on one core */
  MOST_HEAVY_MILLIONS = 20000, /* checking the certificate takes about as long */
  MOST_HEAVY_ROOT_WORK = 400000000, /* since a root cannot be paused */
  MOST_LEAF_WORK = 200000000,       /* a tree has thousands of leaves */
  MOST_BRANCHING_GAP = 2,

  /* The colony. Times are in generations. */
  SHORTEST_SEARCH = 256,
  LONGEST_SEARCH = 1 << 17, /* moves; the longest takes about 100 ms on a GPU */
  PROBE_EVERY = 8,          /* one nest in so many is founded away from the goal */
  FULL_MERIT = 1 << 12,
  LEAST_MERIT = FULL_MERIT / 16, /* a losing strategy may yet win at fewer colors */
  MERIT_INERTIA = 8,             /* so that one lucky generation moves no nests */
  COST_CUSHION = 3,          /* added to costs before they are compared, since one conflict against two says little */
  SETTLING_FAILURES = 560,   /* by then searches have their full length, and every strategy has shown what it can do */
  NOMINAL_SHARED = 27 << 20, /* the shared memory of a large GPU; a constant, since no decision may follow the device */
  UNEARNED_PART = 16,        /* of a search, for ants that evict only because there is no room for their tables */
  LEAST_PATIENCE = 40,       /* without a better cost, for ants that breed */
  WALKER_PATIENCE = 12,      /* for those that do not, and so have no slow start */
  SETTLED_AFTER = 10,        /* likewise, before a nest that follows trails is shaken */
  CONVERGED_PART = 128,      /* a build that leaves less than this part of the vertices open has only copied a parent */
  FAINT_LOYALTY = 6,         /* outweighs the noise in growing a class, but not in choosing which class comes first */
  TRAIL_JITTER = 77,         /* of 256: enough that the ants of one nest differ */
  NEGLECT_MEMORY = 5,        /* inherit remembers what about 2^5 builds left over */
  TENURE_SPREAD = 10,
  TENURE_SLOPE = 10,      /* up to 9 moves, and 10/16 for each unit of cost, as in PartialCol */
  FORGET_ABOVE = 1 << 15, /* evict's weights are halved before they can saturate */

  /* Mating pools. Larger or slower ones end no better on average, and would only mean fewer tries. */
  LARGEST_POOL = 64,
  LONGEST_PLAN = 512,
  NATURAL_LIFE = 100, /* what a pool without a plan takes to converge; no plan is shorter */
  OPENING = 4,        /* generations in which its first diversity is measured */
  ON_PLAN = 77,       /* 256ths of a tournament's round that each parent wins while diversity is as planned */
  STEERING = 10,      /* rounds more for an excess as large as the first diversity */

  /* Small colonies. A pool ends about as well with any plan and length of search that make it converge just as its work
     runs out, so these aim at a first try that is cheap, and later ones that each cost two to three times as much. */
  LARGE_COLONY = 128,        /* ants; from here on there are enough to try many things side by side */
  SMALL_FIRST_SEARCH = 1536, /* moves; 1,000 to 4,000 suit random graphs of 250 to 1,000 vertices */
  SMALL_GROWTH_PART = 256,   /* a failed generation lengthens the searches by this part */
  SHORTEST_SOLE_PLAN = 32,
  VERTICES_PER_PLANNED = 10, /* for each generation of the first plan, since more classes take longer to mix */
  FAILURES_PER_PLANNED = 4,
  CUT_PART = 16, /* of its searches, for each generation that a pool lags; faster than the colony's growth */
  MOST_CUTS = 64,
  SOLE_TENURE_SLOPE = 20, /* TabuCol's 0.6 is for each conflicting vertex, and a conflict has two */
  FAR_FAVOR = 8,          /* where the bound is far; a pool's costs look poor until it has converged */
  NEAR_FAVOR = 4,         /* for evict where the bound is near, or among hubs; its costs look poor until it succeeds */

  /* Parallel evict has one coloring, so it cannot gamble: it gets what suits large random graphs. */
  ROUNDS_WORK = 1 << 25,
  ROUNDS_JITTER = 100,
  CLAIMS_WORTH_SHARING = 64, /* fewer take less time than waking another core */

  HEAD_START_EDGES = 4000000,   /* from here on, DSATUR and the reductions take as long as starting CUDA */
  EARLY_START_BYTES = 32 << 20, /* of a file; its graph is about that large, or dense */
  HEAD_START_CORES = 4, /* with fewer, parallel evict on the CPU would wait for the survey's core in each round */

  /* Dense evict. */
  MOST_DENSE_ANTS = 132,      /* fill a large GPU; one ant's moves a second count for more than further ants */
  DENSE_SLICE_WORK = 1 << 16, /* about 20 ms on a GPU */
  SLOW_DEGREE = 256,          /* above this average the colony's evict is no match for it */
  USUAL_GAIN = 64,            /* leaves a byte room for twice the usual degree */
  FIRST_DENSE_GROWTH = 512,   /* an eviction adds 8 to the weight of a usual vertex */
  LEAST_DENSE_GROWTH = 16,    /* with less, a weight would hardly ever change */

  /* Devices. More ants than the useful ones for each multiprocessor would only make each one slower. */
  USEFUL_TABLE_ANTS = 12,
  USEFUL_EVICT_ANTS = 24,
  SCRATCHES_PER_PROCESSOR = 2, /* for searches that work from the slab, and should stay in the caches */
  MOVES_PER_LAUNCH = 1 << 17,  /* by the ants that take turns in one place; keeps a launch near 100 ms */
  SHORT_QUEUE = 256,           /* launches; once the driver's queue is full, the next waits for an earlier one */
  BYTES_WORTH_PINNING = 32 << 20,
  BYTES_WORTH_HUGE_PAGES = 16 << 20, /* in a smaller slab, most of such a page would be cleared for nothing */
  FEWEST_CPU_ANTS = 8,               /* four nests; more ants make a pool's first tries dearer */
  ANTS_PER_CORE = 4,                 /* enough for several nests, and to even out the cores' loads */

  /* Tiny runs: so many items, and at most so many ants asked for. */
  TINY_ITEMS = 64,
  TINY_COLONY = 64,

  /* Timetables and balancing */
  CLASSES_SAMPLED = 256, /* by a greedy move, beyond the item's degree, so that many classes do not slow it */
  MOST_GREEDY_PASSES = 200,
  IDLE_GREEDY_PASSES = 3,
  FIRST_GREEDY_WORK = 1 << 23,   /* for each of a timetable's first two starts */
  LOAD_SLICE_WORK = 50000000,    /* about 20 ms on a core; 16 for each edge are added, to outweigh filling the table */
  LOAD_WORK_PER_VERTEX = 100000, /* at most, so that a small graph's slices are short */
  LOAD_ANTS_PER_PROCESSOR = 2,   /* at once, where the user asks for more than one each */
  MOST_LOAD_ANTS = 1024,
  MOST_BYTES_FOR_LOAD_ANTS = 1 << 30,
  STEPS_PER_RETURN = 20, /* for each vertex, after which an ant goes back to its best coloring */
  STEPS_PER_STALL = 200, /* for each vertex and without a gain, after which it looks to another ant */
  LOAD_TENURE = 5,       /* even classes lie close to the seed, so evening bans briefly; with 3 it cycles */
  LOAD_SLOPE = 4,
  MORE_LOAD_TENURE = 40, /* drawn up to these for timetables: a fifth fewer on car-s-91 in 24 slots */
  MORE_LOAD_SLOPE = 18,
  PRICE_DOUBLINGS = 8,       /* drawn for a range in between; at a low price a large item never leaves its class */
  LEAST_IDLE_SLICES = 8,     /* without a gain, after which balancing gives up; */
  PAIRS_PER_IDLE_SLICE = 64, /* one more for so many pairs of items */
  NEAR_PART_OF_SLOTS = 32,   /* a coloring with so small a part more colors than slots may soon have no more */

  /* Mycielski towers and counting. Work on towers is counted in words of a row. */
  TOWER_WORK = 40000000,    /* about 20 ms */
  TOWER_NEIGHBOR_WORK = 4,  /* a step to one vertex costs as much as so many words */
  MOST_WHOLE_REGION = 6144, /* vertices; their matrix has 4.5 MiB, and clearing more would take much of the time */
  GROWN_REGION = 2048,      /* vertices of a larger graph; rows are short, and the largest Insertions graph fits */
  TOWER_REGIONS = 4,        /* each with half the work of the one before */
  MOST_TOWER_SCRATCH_WORDS = 1 << 22, /* 32 MiB; the work runs out before a larger story is found */
  MOST_STORY_LAYERS = 64,             /* a longer odd cycle has a bound of its own */
  APEXES_PER_LAYER = 2,               /* where the best two lead nowhere, the domains are too loose to tell */
  MOST_STUCK_LAYERS = 2,              /* and more layers only loosen them */
  VERTICES_PER_TOWER_TRIAL = 8,       /* so that a tiny graph takes microseconds */
  LEAST_IDLE_TOWER_TRIALS = 6,        /* in a row without a higher tower; each way to plan gets a turn */
  MOST_IDLE_TOWER_TRIALS = 48,        /* few towers are found later */
  HOPELESS_TOWER_DEGREE = 32,         /* on average; below it even degrees say little, and trials are cheap */
  LEAST_COUNTING_VISITS = 1 << 18     /* to items of uneven width, beyond one pass; about a millisecond */
};

/* Workers */
enum {
  WORKER_STACK_BYTES = 1 << 20,  /* loops keep some tens of KiB there, and none recurses deeply */
  MALLOC_ARENA_BYTES = 64 << 20, /* of addresses, which glibc reserves for a thread that allocates */
  WORKERS_PART_OF_ADDRESSES = 4, /* under a limit, stacks and arenas get no more than this part */
  NAP_NANOSECONDS = 50000        /* between a caller's looks at a worker that takes long */
};
#define SPINNING_SECONDS 20e-6 /* a wait keeps its core so long, which covers the gap between two rounds of evict */
#define WAKEFUL_SECONDS 2e-3   /* and then offers it to others, but sleeps only after this, since waking is slow */

/* Extraction */
enum {
  /* Where it runs. In a long run the colony does as well on graphs of up to about a thousand vertices, and in any run
     on smaller ones. With few colors the classes are so large that hardly two sets are disjoint. */
  COLONY_REACH = 1100,
  SMALLEST_EXTRACTED = 700,
  FEWEST_EXTRACTED_COLORS = 24,
  LARGE_CLASS = 64, /* vertices; with smaller classes even a hurried pass beats the colony */

  /* The walkers and replicas that fill a multiprocessor; --threads counts walkers, of which more would only cost
     memory. */
  WALKERS_PER_PROCESSOR = 32,
  REPLICAS_PER_PROCESSOR = 2,
  MOST_WALKERS = 1 << 14,

  /* A repeatable run counts its work at about a GPU's rates. */
  NOMINAL_LAUNCH_US = 100,
  NOMINAL_ROUND_US = 20,
  NOMINAL_MOVES_A_SECOND = 200000,

  /* Walkers. Larger sets have wider plateaus, and need their vertices closed for longer. */
  SHORTEST_PERIOD = 8,
  MEMBERS_PER_PERIOD_STEP = 3,
  LIFE_PER_MEMBER = 512, /* steps; sooner or later a walker is caught on a plateau that is wider than its period */
  FEWEST_WALKS = 6,      /* the first few only raise the pool's threshold */
  FEWEST_FINDS = 2,      /* places for each walker; together they have about as many as the pool */
  REPORTS_PER_JUDGMENT = 256,

  /* Pools. Sets beyond the first few for each class are hardly ever packed. */
  SETS_PER_CLASS = 32,
  SMALLEST_SET_POOL = 1024,
  PAYING_SETS_PER_CLASS = 2,
  LONGEST_LIST = 1 << 20,
  MOST_LISTED_VERTICES = 4096,
  LARGEST_LISTED_CLASS = 16,
  COVER_SLICE = 1000000,     /* looks at a set; about 20 ms */
  WALKS_FOR_VERDICT = 64,    /* at most; sets that are still too rare to count are too rare to list */
  REPEATS_FOR_VERDICT = 100, /* tell a list's length to within a tenth */

  /* Annealing. A round's packing stops improving within so many rounds for each class that its subgraph could hold. */
  FEWEST_ROUNDS = 64, /* in a slice */
  SHORTEST_ANNEALING = 192,
  ROUNDS_PER_CLASS = 32,
  SELECTIONS = 16,
  FEWEST_FAVORITES = 512, /* sets that a try draws from */

  GIVEN_BACK = 400 /* vertices of a partition */
};
/* Slices are long enough to hide a launch, and short enough to be waited for. */
#define SLICE_SECONDS 0.02
#define SHORTEST_SLICE_SECONDS 0.002
#define NOMINAL_STEP_SECONDS 0.02
/* The last pass gets four fifths of the time, and a target is met at most five times too late. */
#define PASS_GROWTH 5
/* The rest grows with the moves that the colony will have for it. */
#define SMALLEST_REST 350
#define REST_PER_DOUBLING 42
#define LARGEST_REST 900
#define MOVES_FOR_SMALLEST_REST 2e6
#define ABOVE_FIRST_MOMENT 1.025 /* about where long searches on dense random graphs end */
#define NEAR_RANDOM 1.15 /* no search of the whole graph comes so near the estimate in the time of a first pass */
#define BELOW_RANDOM 0.9
#define SLOW_FIRST_PASS 0.15 /* of the time that is left */
#define STALL_SECONDS 1.0
/* Of the time, for extraction beside the colony. It leads while it improves the coloring. */
#define TRAILING_SHARE 0.125
#define LEADING_SHARE 0.5
#define LEAST_SHARE 0.03
#define CHAINS_SHARE 0.6 /* of a pass; the colony gets the rest */
/* Of what is left for chains, at most. The first round has the rarest sets, and gets all of that. */
#define ROUND_SHARE 0.5
#define COLLECTING_SHARE 0.8 /* of a round */
#define LISTING_SHARE 0.25   /* of a pass, at most */
#define ANNEALING_SHARE 0.92 /* of what is then left */
#define FIRST_NOVELTY 0.03   /* collecting ends when so few reports are new; all chains share the first pool */
#define LATER_NOVELTY 0.12
#define ROUND_LEAVES 0.6         /* of its vertices, as a rule; prices are taken at that size */
#define REST_LEEWAY 1.12         /* a round cut short or added for a few vertices would pack badly */
#define VERTEX_PRICE_SPREAD 0.01 /* branches differ in their prices, or they would find the same packings */
#define EDGE_PRICE_SPREAD 0.25
#define PACKING_HOTTEST 0.15 /* temperatures, in the price of a vertex */
#define PACKING_COLDEST 0.05
#define PARTITION_HOTTEST 0.14
#define PARTITION_COLDEST 0.07
#define RARE_BONUS 0.7   /* in colors, for each vertex beyond the common size */
#define FULL_CLASS 0.85  /* of the size that is wanted */
#define LISTED_BELOW 1.6 /* sets are listed down to so many vertices below that size */

/* Once a target is refuted: as long as a run without options, for one who wanted only the verdict. */
#define SECONDS_AFTER_REFUTATION 10
#define FIRST_STRIDE 0.3  /* of the way from the best weights to the prices, where column generation looks first */
#define STRIDE_GROWTH 1.5 /* where it finds no column */
/* Work that can only narrow the gap gets a part of the CPU search's cores, and at first a little more. */
#define NARROWING_SHARE 0.03
#define EARLY_NARROWING_SHARE 0.25 /* of one core, for */
#define EARLY_SECONDS 1
#define FIRST_VISIT_SECONDS 0.1 /* for one of many components, while the others wait */
#define VISIT_GROWTH 3
#define PROVER_SHARE 0.25         /* of a single core */
#define TINY_PROVER_SHARE 0.75    /* the search soon has a tiny graph's optimum, and only its proof is missing */
#define GRACE_SECONDS 0.5         /* for finishing work, beyond the budget */
#define BALANCING_SHARE 0.25      /* of the time limit, which the search for fewer colors leaves */
#define SECONDS_WITHOUT_BUDGET 10 /* for balancing, or as long as the search before it took */
#define FIRST_TURN_SECONDS 0.2    /* of capacitated tabu; the descent's turns are a multiple of its: */
#define GAINING_DESCENT_SHARE 1.5
#define NEAR_DESCENT_SHARE 0.5
#define FAR_DESCENT_SHARE 0.125
#define EXHAUSTIVE_SHARE 0.125      /* likewise, for tiny timetables; the GPU idles meanwhile */
#define FIRST_EXCESS_PRICE 0.625    /* in clashes for an item; about where it settles on equitable colorings */
#define UNEVEN_DEGREES 0.3          /* their standard deviation, as a part of their average */
#define STALL_SECONDS_PER_PAIR 2e-8 /* about a generation of the colony, which is what its first turn costs */
#define PAIRS_PER_BUILD_LAUNCH (INT64_C(1) << 34) /* a build visits each pair of vertices; about 100 ms */

/* No one value suits all graphs, so each nest draws its own from these: `count` values from `least` on. */
typedef struct {
  uint32_t least, count;
} parameter_range;
static const parameter_range loyalty_range = {160, 96}, persistence_range = {0, 128}, choosiness_range = {144, 80},
                             premium_range = {32, 144}, evict_jitter_range = {24, 88};
/* Dense evict stalls with less noise, and with more it leaves ever more vertices waiting. */
static const parameter_range dense_jitter_range = {72, 44};
/* Longer bans find better colorings but delay convergence, which a pool with a plan can make up for. */
static const parameter_range planned_slope_range = {14, 4}, planned_spread_range = {TENURE_SPREAD, 16};

#endif
