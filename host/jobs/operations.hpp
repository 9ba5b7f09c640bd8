// Each operation fills in a batch's results by a sequence of launches.
#pragma once

#include "host/jobs/batch.hpp"

namespace pairslice::host {

// On a supersingular curve, the signatures under one weighted check. With their sum they fill 32 lanes.
inline constexpr std::size_t kSignatureGroup = 31;

void run_pair(Batch& batch);
void run_check(Batch& batch);
void run_verify(Batch& batch);
void run_verify_supersingular(Batch& batch);
void run_deposits(Batch& batch);
void run_beacons(Batch& batch);
void run_decode_key(Batch& batch);
void run_hash(Batch& batch);
void run_sign(Batch& batch);
void run_keygen(Batch& batch);
void run_sample_pair(Batch& batch);
void run_sample_check(Batch& batch);
void run_sample_verify(Batch& batch);

}  // namespace pairslice::host
