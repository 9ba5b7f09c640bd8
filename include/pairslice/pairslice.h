/* The C interface: columns of byte strings in, one result for each record out.
 *
 * No function throws, and none keeps a pointer to an array or string that it was given. The library has no
 * global state that a caller can change: it installs no signal handler and prints nothing.
 *
 * Any thread may call any function. Calls on one engine overlap, and small ones share batches. Nothing may be
 * freed while it is in use. In a forked child, an engine starts afresh from its options. */
#ifndef PAIRSLICE_H
#define PAIRSLICE_H

#include <stddef.h>
#include <stdint.h>

#include "pairslice/export.h"

#ifdef __cplusplus
extern "C" {
#endif
/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming) */

/* ---- Errors: a call that could not be carried out. A bad record is never one. ---- */

typedef enum pairslice_code {
  PAIRSLICE_SUCCESS = 0,       /* every record has its result, which need not be good */
  PAIRSLICE_ERROR_USAGE = 1,   /* an unknown name, a null pointer, a buffer that is too small */
  PAIRSLICE_ERROR_BACKEND = 2, /* a back end or device is unavailable, or failed */
  PAIRSLICE_ERROR_MEMORY = 3,
  PAIRSLICE_ERROR_INTERRUPTED = 4,
  PAIRSLICE_ERROR_SYSTEM = 5, /* anything else, such as no thread or no randomness to be had */
  PAIRSLICE_ERROR_IO = 6      /* a file that an option names cannot be read */
} pairslice_code;

/* Every `error` argument may be NULL. */
typedef struct pairslice_error {
  pairslice_code code;
  char message[512]; /* for people; empty on success */
} pairslice_error;

/* ---- Results ---- */

typedef enum pairslice_status {
  PAIRSLICE_UNCHECKED = 0, /* the call failed */
  PAIRSLICE_OK = 1,        /* a value was computed */
  PAIRSLICE_VALID = 2,
  PAIRSLICE_INVALID = 3,
  PAIRSLICE_MALFORMED = 4
} pairslice_status;

typedef enum pairslice_reason {
  PAIRSLICE_REASON_NONE = 0,
  PAIRSLICE_REASON_BAD_RECORD = 1,
  PAIRSLICE_REASON_MISSING_FIELD = 2,
  PAIRSLICE_REASON_BAD_HEX = 3,
  PAIRSLICE_REASON_BAD_LENGTH = 4,
  PAIRSLICE_REASON_BAD_ENCODING = 5,
  PAIRSLICE_REASON_NOT_ON_CURVE = 6,
  PAIRSLICE_REASON_NOT_IN_SUBGROUP = 7,
  PAIRSLICE_REASON_INFINITY = 8,
  PAIRSLICE_REASON_TOO_LARGE = 9,
  PAIRSLICE_REASON_MISSING_CONTEXT = 10
} pairslice_reason;

typedef enum pairslice_field {
  PAIRSLICE_FIELD_NONE = 0, /* also where the record as a whole is at fault */
  PAIRSLICE_FIELD_P = 1,
  PAIRSLICE_FIELD_Q = 2,
  PAIRSLICE_FIELD_PUBKEY = 3,
  PAIRSLICE_FIELD_MESSAGE = 4,
  PAIRSLICE_FIELD_SIGNATURE = 5
} pairslice_field;

typedef struct pairslice_result {
  uint8_t status; /* a pairslice_status: compare it, and never test it for truth */
  uint8_t reason; /* a pairslice_reason, if malformed */
  uint8_t field;  /* a pairslice_field: the first bad one */
  uint32_t pair;  /* the bad pair of a check, counting from 1; or 0 */
} pairslice_result;

/* The names that the command prints, in static storage. "unknown" for a number out of range. */
PAIRSLICE_API const char* pairslice_status_name(int status);
PAIRSLICE_API const char* pairslice_reason_name(int reason);
PAIRSLICE_API const char* pairslice_field_name(int field);
PAIRSLICE_API const char* pairslice_version(void);

/* ---- Engines ---- */

typedef struct pairslice_engine pairslice_engine;

/* Start from PAIRSLICE_OPTIONS_INIT. */
typedef struct pairslice_options {
  size_t size;
  const char* backend;        /* NULL: "auto" */
  const char* const* devices; /* none: all */
  size_t device_count;
  unsigned threads;            /* 0: as many as this process's cores and memory allow */
  const char* cache_directory; /* for measured rates and compiled kernels; NULL: keep none */
  /* Told when a device fails and "auto" goes on without it, and of a weak Groth16 key. It runs on any thread,
   * and must not call that engine. */
  void (*warn)(void* context, const char* message);
  void* warn_context;
} pairslice_options;

#define PAIRSLICE_OPTIONS_INIT \
  { sizeof(pairslice_options), NULL, NULL, 0, 0, NULL, NULL, NULL }

/* `options` may be NULL. On failure *engine is NULL. */
PAIRSLICE_API pairslice_code pairslice_engine_new(const pairslice_options* options, pairslice_engine** engine,
                                                  pairslice_error* error);
/* NULL is allowed. */
PAIRSLICE_API void pairslice_engine_free(pairslice_engine* engine);
/* Makes all calls that are running, or else the next one, fail with PAIRSLICE_ERROR_INTERRUPTED. It does not
 * wait, and is safe in a signal handler. */
PAIRSLICE_API void pairslice_engine_interrupt(pairslice_engine* engine);

/* `data` may be NULL if `size` is 0. */
typedef struct pairslice_bytes {
  const uint8_t* data;
  size_t size;
} pairslice_bytes;

/* ---- Tables of keys ---- */

/* Public keys on bls12-381, each decoded and checked once. Threads may add to a table while others verify. */
typedef struct pairslice_keys pairslice_keys;

/* Makes an empty table for the keys of a scheme, such as "ethereum". On failure *keys is NULL. */
PAIRSLICE_API pairslice_code pairslice_keys_new(const char* scheme, pairslice_keys** keys,
                                                pairslice_error* error);
/* NULL is allowed. Settings that use the table keep it alive. */
PAIRSLICE_API void pairslice_keys_free(pairslice_keys* keys);
/* Appends the keys of `width` bytes in `data`: all of them, or on failure none. `first`, which may be NULL,
 * gets the index of the first. A bad key keeps its index, and fails the records that use it. */
PAIRSLICE_API pairslice_code pairslice_keys_add(pairslice_engine* engine, pairslice_keys* keys,
                                                const uint8_t* data, size_t size, size_t width, size_t* first,
                                                pairslice_error* error);
PAIRSLICE_API size_t pairslice_keys_count(const pairslice_keys* keys);
/* PAIRSLICE_REASON_NONE for a good key. Where there is no key, it is PAIRSLICE_REASON_BAD_RECORD. */
PAIRSLICE_API pairslice_reason pairslice_keys_reason(const pairslice_keys* keys, size_t index);

/* ---- Any job by its name, on flat columns. No argument holds a pointer. ---- */

/* The command's options for a job. Threads may share settings, but not while one changes them. Files that
 * they name are read once, by the first run. If a change fails, so does every run with them. */
typedef struct pairslice_settings pairslice_settings;

PAIRSLICE_API pairslice_code pairslice_settings_new(pairslice_settings** settings, pairslice_error* error);
PAIRSLICE_API void pairslice_settings_free(pairslice_settings* settings);
/* For example "scheme" and "ethereum". A flag's value is "true" or "false". pairslice_run checks both. */
PAIRSLICE_API pairslice_code pairslice_settings_set(pairslice_settings* settings, const char* option,
                                                    const char* value, pairslice_error* error);
/* For the field "indices" of "verify". Keys that are added later count too. */
PAIRSLICE_API pairslice_code pairslice_settings_use_keys(pairslice_settings* settings,
                                                         const pairslice_keys* keys, pairslice_error* error);

/* The columns of a run, and then what its results say in words. It is for one thread at a time, but any
 * thread may cancel it. If a column is refused, so is the next run. */
typedef struct pairslice_call pairslice_call;

PAIRSLICE_API pairslice_code pairslice_call_new(pairslice_call** call, pairslice_error* error);
PAIRSLICE_API void pairslice_call_free(pairslice_call* call);

/* Each of these three copies the values of one field, which has the command's name for it. The field "json"
 * stands for all others, and holds each record's JSON. */
/* The `size` bytes are values of `width` bytes each. */
PAIRSLICE_API pairslice_code pairslice_call_bytes(pairslice_call* call, const char* field,
                                                  const uint8_t* data, size_t size, size_t width,
                                                  pairslice_error* error);
/* Value i is the bytes from offsets[i] up to offsets[i + 1], so there is one offset more than values. */
PAIRSLICE_API pairslice_code pairslice_call_spans(pairslice_call* call, const char* field,
                                                  const uint8_t* data, size_t size, const uint64_t* offsets,
                                                  size_t offset_count, pairslice_error* error);
PAIRSLICE_API pairslice_code pairslice_call_numbers(pairslice_call* call, const char* field,
                                                    const uint64_t* numbers, size_t count,
                                                    pairslice_error* error);
/* Turns a column into lists: record i has its values from offsets[i] up to offsets[i + 1]. */
PAIRSLICE_API pairslice_code pairslice_call_lists(pairslice_call* call, const char* field,
                                                  const uint64_t* offsets, size_t offset_count,
                                                  pairslice_error* error);

/* Runs the job that the command knows by this name, such as "verify". Each column must have `count` records,
 * and `results` room for as many. If it fails, every result is PAIRSLICE_UNCHECKED. It uses the columns up,
 * so the call can take new ones. */
PAIRSLICE_API pairslice_code pairslice_run(pairslice_engine* engine, const char* job,
                                           const pairslice_settings* settings, pairslice_call* call,
                                           size_t count, pairslice_result* results, pairslice_error* error);
/* As pairslice_engine_interrupt, but for this call's run alone. */
PAIRSLICE_API void pairslice_call_cancel(pairslice_call* call);

/* What these three give lasts until the call's next run. Records count from 0. */
/* The name of the bad field, and a sentence about the fault. Each is UTF-8, and empty if there is none. */
PAIRSLICE_API const char* pairslice_call_field(const pairslice_call* call, size_t record);
PAIRSLICE_API const char* pairslice_call_detail(const pairslice_call* call, size_t record);
/* An output such as "gt", which is empty where the command prints none. A number has 8 bytes, big-endian. */
PAIRSLICE_API pairslice_code pairslice_call_value(const pairslice_call* call, size_t record,
                                                  const char* output, pairslice_bytes* value,
                                                  pairslice_error* error);

/* ---- The commonest jobs, on arrays of byte strings ---- */

/* Start from PAIRSLICE_JOB_INIT. Names are the command's. */
typedef struct pairslice_job {
  size_t size;
  const char* curve;    /* may be NULL if there is a scheme */
  const char* scheme;   /* on bls12-381; NULL: "ethereum", without lists of keys */
  pairslice_bytes dst;  /* the hash's domain separation tag; data NULL: the default */
  int exact;            /* verify every record alone, without randomness */
  const char* encoding; /* of all points; NULL: the curve's default */
} pairslice_job;

#define PAIRSLICE_JOB_INIT \
  { sizeof(pairslice_job), NULL, NULL, {NULL, 0}, 0, NULL }

/* The bytes of one value from pairslice_pair, and of one from pairslice_hash. Either pointer may be NULL. */
PAIRSLICE_API pairslice_code pairslice_value_sizes(const pairslice_job* job, size_t* gt, size_t* point,
                                                   pairslice_error* error);

/* Each job takes `count` records. Arrays have one element for each, except where noted, and may be NULL if
 * they have none. If the call fails, every result is PAIRSLICE_UNCHECKED. Values stand one after another in a
 * buffer of `capacity` bytes, and are zeros for a malformed record. */

PAIRSLICE_API pairslice_code pairslice_pair(pairslice_engine* engine, const pairslice_job* job, size_t count,
                                            const pairslice_bytes* p, const pairslice_bytes* q, uint8_t* gt,
                                            size_t capacity, pairslice_result* results,
                                            pairslice_error* error);

PAIRSLICE_API pairslice_code pairslice_hash(pairslice_engine* engine, const pairslice_job* job, size_t count,
                                            const pairslice_bytes* messages, uint8_t* points, size_t capacity,
                                            pairslice_result* results, pairslice_error* error);

/* Record i takes the next pair_counts[i] elements of `p` and `q`. It is valid if their pairings multiply
 * to 1.
 */
PAIRSLICE_API pairslice_code pairslice_check(pairslice_engine* engine, const pairslice_job* job, size_t count,
                                             const size_t* pair_counts, const pairslice_bytes* p,
                                             const pairslice_bytes* q, pairslice_result* results,
                                             pairslice_error* error);

PAIRSLICE_API pairslice_code pairslice_verify(pairslice_engine* engine, const pairslice_job* job,
                                              size_t count, const pairslice_bytes* pubkeys,
                                              const pairslice_bytes* messages,
                                              const pairslice_bytes* signatures, pairslice_result* results,
                                              pairslice_error* error);

/* Each input is that of EIP-197's pairing check. The job's curve must be bn254. */
PAIRSLICE_API pairslice_code pairslice_check_eip197(pairslice_engine* engine, const pairslice_job* job,
                                                    size_t count, const pairslice_bytes* inputs,
                                                    pairslice_result* results, pairslice_error* error);

/* The rest are for bls12-381. */

/* Record i takes the next key_counts[i] elements of `pubkeys`, and as many of `messages`. */
PAIRSLICE_API pairslice_code pairslice_aggregate_verify(pairslice_engine* engine, const pairslice_job* job,
                                                        size_t count, const size_t* key_counts,
                                                        const pairslice_bytes* pubkeys,
                                                        const pairslice_bytes* messages,
                                                        const pairslice_bytes* signatures,
                                                        pairslice_result* results, pairslice_error* error);

/* Record i takes the next key_counts[i] elements of `pubkeys`, and one message. This is sound only for keys
 * whose possession was proven. */
PAIRSLICE_API pairslice_code pairslice_fast_aggregate_verify(
    pairslice_engine* engine, const pairslice_job* job, size_t count, const size_t* key_counts,
    const pairslice_bytes* pubkeys, const pairslice_bytes* messages, const pairslice_bytes* signatures,
    pairslice_result* results, pairslice_error* error);

PAIRSLICE_API pairslice_code pairslice_verify_possession(pairslice_engine* engine, const pairslice_job* job,
                                                         size_t count, const pairslice_bytes* pubkeys,
                                                         const pairslice_bytes* proofs,
                                                         pairslice_result* results, pairslice_error* error);

/* Each input is that of EIP-2537's pairing check. */
PAIRSLICE_API pairslice_code pairslice_check_eip2537(pairslice_engine* engine, const pairslice_job* job,
                                                     size_t count, const pairslice_bytes* inputs,
                                                     pairslice_result* results, pairslice_error* error);

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */
#ifdef __cplusplus
}
#endif

#endif
