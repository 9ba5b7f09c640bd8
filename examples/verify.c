/* Verifies three Ethereum signatures: a good one, one on another message, and one with a key cut short. */
#include <pairslice/pairslice.h>
#include <stdio.h>

static const uint8_t key[] =
    "\x8c\xe3\xb5\x7b\x79\x17\x98\x43\x3f\xd3\x23\x75\x34\x89\xca\xc9\xbc\xa4\x3b\x98\xde\xaa\xfa\xed"
    "\x91\xf4\xcb\x01\x07\x30\xae\x1e\x38\xb1\x86\xcc\xd3\x7a\x09\xb8\xae\xd6\x2c\xe2\x3b\x69\x9c\x48";
static const uint8_t signature[] =
    "\x86\x36\xd4\x2b\xab\x45\x29\xc2\xcb\x35\xc1\x84\x66\x05\x9b\xf7\x26\x73\x91\x92\xa4\x3b\xe3\xf8"
    "\x4b\x4c\xa9\x4b\xc8\x66\x5d\x81\x16\xb1\x1e\x02\xf5\x2b\x96\x5d\xce\x70\x24\xeb\xac\xc3\xab\xeb"
    "\x06\x3b\xfc\x43\x10\x84\x64\x59\xa8\xbd\x40\x8e\xad\x9f\x02\xab\xb9\x56\x72\xa8\x76\x45\x37\x5d"
    "\x47\x53\xc5\x8b\xe2\xac\x68\x47\xbc\xea\xc6\x21\x39\x2d\x40\x33\x75\x3d\x17\x40\x7a\xe0\x8b\x6b";

int main(void) {
  const pairslice_bytes hello = {(const uint8_t*)"hello", 5};
  const pairslice_bytes pubkeys[] = {{key, 48}, {key, 48}, {key, 47}};
  const pairslice_bytes messages[] = {hello, {(const uint8_t*)"other", 5}, hello};
  const pairslice_bytes signatures[] = {{signature, 96}, {signature, 96}, {signature, 96}};
  pairslice_result results[3];

  pairslice_job job = PAIRSLICE_JOB_INIT;
  job.scheme = "ethereum";
  pairslice_engine* engine = NULL;
  pairslice_error error;
  pairslice_code code = pairslice_engine_new(NULL, &engine, &error);
  if (code == PAIRSLICE_SUCCESS)
    code = pairslice_verify(engine, &job, 3, pubkeys, messages, signatures, results, &error);
  pairslice_engine_free(engine);
  if (code != PAIRSLICE_SUCCESS) {
    fprintf(stderr, "%s\n", error.message);
    return 2;
  }

  for (int i = 0; i < 3; ++i) {
    printf("%d %s", i + 1, pairslice_status_name(results[i].status));
    if (results[i].status == PAIRSLICE_MALFORMED)
      printf(" %s %s", pairslice_field_name(results[i].field), pairslice_reason_name(results[i].reason));
    printf("\n");
  }
  return 0;
}
