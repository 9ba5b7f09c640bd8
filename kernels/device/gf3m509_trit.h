// Arithmetic on coefficients in GF(3): x marks those that are not zero, and y their signs.
#ifndef PAIRSLICE_KERNELS_DEVICE_GF3M509_TRIT_H
#define PAIRSLICE_KERNELS_DEVICE_GF3M509_TRIT_H

DEVICE Pair trit(Word nonzero, Word sign) {
  Pair t;
  t.x = nonzero;
  t.y = sign;
  return t;
}

DEVICE Pair negated(Pair a) { return trit(a.x, ~a.y); }

DEVICE Pair plus(Pair a, Pair b) {
  const Word t = xor3(a.x, a.y, b.y);
  return trit(sum_nonzero(a.x, b.x, t), and_xor(b.x, t, a.y));
}

DEVICE Pair minus(Pair a, Pair b) {
  const Word t = xor3(a.x, a.y, b.y);
  return trit(difference_nonzero(a.x, b.x, t), and_not_xor(b.x, t, a.y));
}

// Generated circuits take coefficients as consecutive words.
DEVICE Pair get(const Word* words, int i) { return trit(words[2 * i], words[2 * i + 1]); }

DEVICE void put(Word* words, int i, Pair t) {
  words[2 * i] = t.x;
  words[2 * i + 1] = t.y;
}

#endif
