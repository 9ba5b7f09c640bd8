// GF(2^1223) = GF(2)[z] / (z^1223 + z^255 + 1), and its maps that need no multiplier.
package gf2m1223;
  localparam int Degree = 1223;
  localparam int Middle = 255;
  // An element travels as this many 64-bit words, the lowest first.
  localparam int Words = (Degree + 63) / 64;

  // Bit i is the coefficient of z^i.
  typedef logic [Degree-1:0] element_t;
  // A product that is not yet reduced.
  typedef logic [2*Degree-2:0] wide_t;

  // Replaces z^Degree by z^Middle + 1. The terms that this lifts past the degree again are added to the high
  // half first, and since 2 Middle < Degree, they do not rise a third time.
  function automatic logic [Degree-1:0] reduce(input logic [2*Degree-2:0] c);
    logic [Degree-1:0] high;
    high = {1'b0, c[2*Degree-2:Degree]};
    high = high ^ (high >> (Degree - Middle));
    reduce = c[Degree-1:0] ^ high ^ (high << Middle);
  endfunction

  // Squaring moves the coefficient of z^i to z^2i.
  function automatic logic [Degree-1:0] square(input logic [Degree-1:0] a);
    logic [2*Degree-2:0] spread;
    spread = '0;
    for (int i = 0; i < Degree; i++) spread[2*i] = a[i];
    square = reduce(spread);
  endfunction

  // With a = even^2 + z odd^2, the root is even + sqrt(z) odd. Here sqrt(z) = z^612 + z^128, and nothing
  // reaches the degree.
  function automatic logic [Degree-1:0] root(input logic [Degree-1:0] a);
    logic [Degree-1:0] even, odd;
    even = '0;
    odd  = '0;
    for (int i = 0; i <= Degree / 2; i++) even[i] = a[2*i];
    for (int i = 0; i < Degree / 2; i++) odd[i] = a[2*i+1];
    root = even ^ (odd << (Degree + 1) / 2) ^ (odd << (Middle + 1) / 2);
  endfunction
endpackage
