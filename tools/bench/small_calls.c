/* Times calls as a client makes them, through the C interface, beside blst. Both have their keys decoded, and
 * get signatures as bytes, which they check. Every verdict is checked.
 * Usage: small_calls BACKEND alone|together [RUNS]. Each line is a name, our best time in microseconds, and
 * that of what it is compared with. */
#include <blst.h>
#include <pairslice/pairslice.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <time.h>

enum { KEYS = 32768, COMMITTEE = 512, MOST_SETS = 1024, MESSAGE = 32, WEIGHT = 8, CALLERS = 16 };
static const byte tag[] = "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_";

/* Key i has the secret i + 1. */
static blst_p1_affine keys[KEYS];
static pairslice_settings* settings;
static pairslice_engine* engine;
static long runs = 30;

typedef struct {
  size_t count, keys_each;
  uint64_t indices[KEYS];
  byte messages[MOST_SETS][MESSAGE], signatures[MOST_SETS][96];
} Sets;

static void require(bool condition, const char* what) {
  if (condition) return;
  fprintf(stderr, "small_calls: %s failed\n", what);
  exit(1);
}

static void fill_randomly(void* bytes, size_t size) {
  require(getrandom(bytes, size, 0) == (ssize_t)size, "getrandom");
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec * 1e6 + (double)time.tv_nsec / 1e3;
}

static void start(const char* backend, unsigned threads) {
  static byte encodings[KEYS][48];
  blst_p1 key = *blst_p1_generator();
  for (size_t i = 0; i < KEYS; ++i, blst_p1_add_or_double(&key, &key, blst_p1_generator())) {
    blst_p1_to_affine(&keys[i], &key);
    blst_p1_affine_compress(encodings[i], &keys[i]);
  }
  pairslice_options options = PAIRSLICE_OPTIONS_INIT;
  options.backend = backend;
  options.threads = threads;
  pairslice_keys* table = NULL;
  pairslice_error error;
  require(!pairslice_engine_new(&options, &engine, &error) &&
              !pairslice_keys_new("ethereum", &table, &error) &&
              !pairslice_keys_add(engine, table, encodings[0], sizeof encodings, 48, NULL, &error) &&
              !pairslice_settings_new(&settings, &error) &&
              !pairslice_settings_set(settings, "scheme", "ethereum", &error) &&
              !pairslice_settings_use_keys(settings, table, &error),
          error.message);
  pairslice_keys_free(table);
}

/* The keys are all different, and scattered over the table. */
static void make_sets(Sets* sets, size_t count, size_t keys_each, bool one_message) {
  sets->count = count;
  sets->keys_each = keys_each;
  for (size_t i = 0; i < count; ++i) {
    uint64_t secret = 0;
    for (size_t j = i * keys_each; j < (i + 1) * keys_each; ++j) {
      sets->indices[j] = j * 12347 % KEYS;
      secret += sets->indices[j] + 1;
    }
    for (size_t j = 0; j < MESSAGE; j++)
      sets->messages[i][j] = (uint8_t)((one_message ? 0 : i) >> 8 * (j % 4));
    blst_p2 point;
    blst_hash_to_g2(&point, sets->messages[i], MESSAGE, tag, sizeof tag - 1, NULL, 0);
    blst_p2_mult(&point, &point, (const byte*)&secret, 64);
    blst_p2_compress(sets->signatures[i], &point);
  }
}

static void verify_part(const Sets* sets, size_t first, size_t count) {
  uint64_t offsets[MOST_SETS + 1];
  pairslice_result results[MOST_SETS];
  for (size_t i = 0; i <= count; ++i) offsets[i] = i * sets->keys_each;
  pairslice_call* call = NULL;
  pairslice_call_new(&call, NULL);
  pairslice_call_numbers(call, "indices", sets->indices + first * sets->keys_each, offsets[count], NULL);
  pairslice_call_lists(call, "indices", offsets, count + 1, NULL);
  pairslice_call_bytes(call, "message", sets->messages[first], count * MESSAGE, MESSAGE, NULL);
  pairslice_call_bytes(call, "signature", sets->signatures[first], count * 96, 96, NULL);
  pairslice_error error;
  require(!pairslice_run(engine, "verify", settings, call, count, results, &error), error.message);
  for (size_t i = 0; i < count; ++i) require(results[i].status == PAIRSLICE_VALID, "a verdict");
  pairslice_call_free(call);
}

static void ours(const Sets* sets) { verify_part(sets, 0, sets->count); }

static blst_p1_affine sum_keys(const Sets* sets, size_t set) {
  if (sets->keys_each == 1) return keys[sets->indices[set]];
  const blst_p1_affine* members[COMMITTEE];
  for (size_t j = 0; j < sets->keys_each; ++j) members[j] = &keys[sets->indices[set * sets->keys_each + j]];
  blst_p1 sum;
  blst_p1_affine affine;
  blst_p1s_add(&sum, members, sets->keys_each);
  blst_p1_to_affine(&affine, &sum);
  return affine;
}

/* One set needs no weight. */
static void blst_batch(const Sets* sets) {
  blst_pairing* const pairing = malloc(blst_pairing_sizeof());
  require(pairing != NULL, "malloc");
  blst_pairing_init(pairing, true, tag, sizeof tag - 1);
  byte weights[MOST_SETS][WEIGHT];
  fill_randomly(weights, sets->count * WEIGHT);
  for (size_t i = 0; i < sets->count; ++i) {
    const blst_p1_affine key = sum_keys(sets, i);
    blst_p2_affine signature;
    require(!blst_p2_uncompress(&signature, sets->signatures[i]) &&
                !blst_pairing_chk_n_mul_n_aggr_pk_in_g1(pairing, &key, false, &signature, true, weights[i],
                                                        sets->count == 1 ? 0 : 8 * WEIGHT, sets->messages[i],
                                                        MESSAGE, NULL, 0),
            "blst");
  }
  blst_pairing_commit(pairing);
  require(blst_pairing_finalverify(pairing, NULL), "blst's verdict");
  free(pairing);
}

static void blst_one_message(const Sets* sets) {
  static blst_p2_affine signatures[MOST_SETS];
  const blst_p1_affine* members[MOST_SETS];
  byte weights[MOST_SETS][WEIGHT];
  fill_randomly(weights, sets->count * WEIGHT);
  for (size_t i = 0; i < sets->count; ++i) {
    members[i] = &keys[sets->indices[i]];
    require(!blst_p2_uncompress(&signatures[i], sets->signatures[i]) && blst_p2_affine_in_g2(&signatures[i]),
            "blst");
  }
  void* const scratch = malloc(blst_p2s_mult_pippenger_scratch_sizeof(sets->count));
  blst_pairing* const pairing = malloc(blst_pairing_sizeof());
  require(scratch != NULL && pairing != NULL, "malloc");
  const byte* scalars[] = {weights[0], NULL};
  const blst_p2_affine* points[] = {signatures, NULL};
  blst_p1 key;
  blst_p2 signature;
  blst_p1s_mult_pippenger(&key, members, sets->count, scalars, 8 * WEIGHT, scratch);
  blst_p2s_mult_pippenger(&signature, points, sets->count, scalars, 8 * WEIGHT, scratch);
  blst_p1_affine affine_key;
  blst_p2_affine affine_signature;
  blst_p1_to_affine(&affine_key, &key);
  blst_p2_to_affine(&affine_signature, &signature);
  blst_pairing_init(pairing, true, tag, sizeof tag - 1);
  require(!blst_pairing_aggregate_pk_in_g1(pairing, &affine_key, &affine_signature, sets->messages[0],
                                           MESSAGE, NULL, 0),
          "blst");
  blst_pairing_commit(pairing);
  require(blst_pairing_finalverify(pairing, NULL), "blst's verdict");
  free(pairing);
  free(scratch);
}

typedef void Work(const Sets* sets);

static double time_of(Work* work, const Sets* sets) {
  const double from = now();
  work(sets);
  return now() - from;
}

static void compare(const char* name, Work* work, Work* baseline, const Sets* sets) {
  double best[2] = {1e30, 1e30};
  for (long run = 0; run < 2 * runs; ++run) {
    const double time = time_of(run % 2 == 0 ? work : baseline, sets);
    if (time < best[run % 2]) best[run % 2] = time;
  }
  printf("%s %.1f %.1f\n", name, best[0], best[1]);
}

static Sets some, many;
static pthread_barrier_t rounds;
static atomic_size_t callers;
static atomic_bool ended;

static void* call_singly(void* unused) {
  const size_t first = atomic_fetch_add(&callers, 1);
  for (pthread_barrier_wait(&rounds); !ended; pthread_barrier_wait(&rounds)) {
    for (size_t set = first; set < some.count; set += CALLERS) verify_part(&some, set, 1);
    pthread_barrier_wait(&rounds);
  }
  return unused;
}

static void round_of_single_calls(const Sets* sets) {
  (void)sets;
  pthread_barrier_wait(&rounds);
  pthread_barrier_wait(&rounds);
}

static void* call_with_many(void* unused) {
  while (!ended) ours(&many);
  return unused;
}

static int by_size(const void* a, const void* b) {
  return (*(const double*)a > *(const double*)b) - (*(const double*)a < *(const double*)b);
}

/* The best time would be that of a call which met no other work. A client's calls come at intervals. */
static double median_of_single_calls(void) {
  enum { CALLS = 201 };
  double times[CALLS];
  for (size_t i = 0; i < CALLS; ++i) {
    nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL);
    const double from = now();
    verify_part(&some, i % some.count, 1);
    times[i] = now() - from;
  }
  qsort(times, CALLS, sizeof *times, by_size);
  return times[CALLS / 2];
}

static void measure_together(void) {
  pthread_t threads[CALLERS];
  make_sets(&some, 64, 1, false);
  pthread_barrier_init(&rounds, NULL, CALLERS + 1);
  for (size_t i = 0; i < CALLERS; ++i)
    require(!pthread_create(&threads[i], NULL, call_singly, NULL), "a thread");
  compare("singly", round_of_single_calls, ours, &some);
  ended = true;
  pthread_barrier_wait(&rounds);
  for (size_t i = 0; i < CALLERS; ++i) pthread_join(threads[i], NULL);

  make_sets(&many, MOST_SETS, 1, false);
  const double alone = median_of_single_calls();
  ended = false;
  require(!pthread_create(&threads[0], NULL, call_with_many, NULL), "a thread");
  printf("beside %.1f %.1f\n", median_of_single_calls(), alone);
  ended = true;
  pthread_join(threads[0], NULL);
}

static void measure_alone(void) {
  static const struct {
    const char* name;
    size_t count, keys_each;
    bool one_message;
  } shapes[] = {{"1", 1, 1, false},
                {"2", 2, 1, false},
                {"4", 4, 1, false},
                {"8", 8, 1, false},
                {"16", 16, 1, false},
                {"64", 64, 1, false},
                {"8-one-message", 8, 1, true},
                {"64-one-message", 64, 1, true},
                {"1-aggregate", 1, COMMITTEE, false},
                {"64-aggregates", 64, COMMITTEE, false}};
  for (size_t i = 0; i < sizeof shapes / sizeof *shapes; ++i) {
    make_sets(&some, shapes[i].count, shapes[i].keys_each, shapes[i].one_message);
    compare(shapes[i].name, ours, shapes[i].one_message ? blst_one_message : blst_batch, &some);
  }
}

int main(int argc, char** argv) {
  require(argc > 2, "reading the arguments");
  if (argc > 3) runs = strtol(argv[3], NULL, 10);
  const bool alone = strcmp(argv[2], "alone") == 0;
  start(argv[1], alone ? 1 : 2);
  alone ? measure_alone() : measure_together();
  pairslice_settings_free(settings);
  pairslice_engine_free(engine);
  return 0;
}
