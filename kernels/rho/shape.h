// The sizes of a device's rho kernel, in words of a block, from its generated constants. The host reads this
// once for each degree.
enum {
  kBlocksPerUnit = 4,
  kMaskOffset = kLimbs * kLeaf * kPitch,
  kSlotWords = kMaskOffset + (int)kMasks * kPitch,
  kWorkWords = 2 * kProducts * kLeaf * kPitch
};
