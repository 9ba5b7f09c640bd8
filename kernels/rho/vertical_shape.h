// The sizes of the rho kernel that has one lane in each thread and slice. The host includes this too.
enum {
  kDegree = 131,
  kWords = 5,  // of an element
  kThreads = 128,
  kBlocksPerUnit = 4,
  kMostSlices = 32,            // The inversion is then a tenth of a step.
  kKeptWords = 10 * kThreads,  // in scratch, for each slice

  // A table follows the Schedule. For each digit of an element and each word of its image in the normal
  // basis, it has a word for each of the digit's values. Those lie in different banks of shared memory.
  kDigitBits = 5,
  kDigitValues = 1 << kDigitBits,
  kDigits = (kDegree + kDigitBits - 1) / kDigitBits,
  kTableWords = kDigits * kWords * kDigitValues
};
