/* Keeps keys in a table, and verifies an aggregate by its signers' indices. A failed step makes the next run
 * fail, so only the runs are checked. */
#include <pairslice/pairslice.h>
#include <stdio.h>
#include <stdlib.h>

static pairslice_engine* engine;
static pairslice_settings* settings;
static pairslice_call* call;
static pairslice_result results[3];

static void run(const char* job) {
  pairslice_error error;
  if (pairslice_run(engine, job, settings, call, 3, results, &error) == PAIRSLICE_SUCCESS) return;
  fprintf(stderr, "%s\n", error.message);
  exit(2);
}

int main(void) {
  pairslice_engine_new(NULL, &engine, NULL);
  pairslice_settings_new(&settings, NULL);
  pairslice_settings_set(settings, "scheme", "ethereum", NULL);
  pairslice_call_new(&call, NULL);

  /* Test data. The third secret is the sum of the others, so its signature is their aggregate. */
  const uint8_t secrets[3][32] = {{[31] = 1}, {[31] = 2}, {[31] = 3}};
  const uint8_t messages[] = "rootrootroot";
  pairslice_call_bytes(call, "secret", secrets[0], sizeof secrets, 32, NULL);
  pairslice_call_bytes(call, "message", messages, 12, 4, NULL);
  run("sign");

  pairslice_keys* keys = NULL;
  pairslice_bytes value;
  pairslice_keys_new("ethereum", &keys, NULL);
  for (size_t i = 0; i < 2; ++i) {
    pairslice_call_value(call, i, "pubkey", &value, NULL);
    if (pairslice_keys_add(engine, keys, value.data, value.size, 48, NULL, NULL) != PAIRSLICE_SUCCESS)
      return 2;
  }
  pairslice_settings_use_keys(settings, keys, NULL);

  uint8_t signatures[3 * 96];
  if (pairslice_call_value(call, 2, "signature", &value, NULL) != PAIRSLICE_SUCCESS) return 2;
  for (size_t i = 0; i < sizeof signatures; ++i) signatures[i] = value.data[i % 96];
  const uint64_t signers[] = {0, 1, 1, 7};
  const uint64_t offsets[] = {0, 2, 3, 4};
  pairslice_call_numbers(call, "indices", signers, 4, NULL);
  pairslice_call_lists(call, "indices", offsets, 4, NULL);
  pairslice_call_bytes(call, "message", messages, 12, 4, NULL);
  pairslice_call_bytes(call, "signature", signatures, sizeof signatures, 96, NULL);
  run("verify");
  for (size_t i = 0; i < 3; ++i)
    printf("%s [%s]\n", pairslice_status_name(results[i].status), pairslice_call_detail(call, i));

  pairslice_call_free(call);
  pairslice_settings_free(settings);
  pairslice_keys_free(keys);
  pairslice_engine_free(engine);
  return 0;
}
