// Everything that writes an element, in one cycle: a power of two or the square root of `a`, or else a sum.
// Selections, loads and collected products are sums too, of the terms that `terms` lets through.
module linear_unit (
    input  logic [3:0]                 op,
    input  gf2m1223::element_t         a,
    input  gf2m1223::element_t         b,
    input  gf2m1223::element_t         c,
    input  gf2m1223::element_t         product,
    input  logic [3:0]                 terms,   // a bit each for a, b, c and the product, from the lowest
    input  logic [63:0]                word,
    input  logic [gf2m1223::Words-1:0] places,  // The sum includes `word` z^(64 i) if bit i is set.
    output gf2m1223::element_t         result
);
  localparam int Degree = gf2m1223::Degree;

  gf2m1223::element_t placed, squared;
  for (genvar i = 0; i < gf2m1223::Words; i++) begin : g_words
    localparam int Bits = Degree - 64 * i < 64 ? Degree - 64 * i : 64;
    assign placed[64*i+:Bits] = places[i] ? word[Bits-1:0] : '0;
  end

  always_comb begin
    squared = 'x;
    if (op == microcode::Square || op == microcode::FourthPower) squared = gf2m1223::square(a);
    case (op)
      microcode::Square: result = squared;
      microcode::FourthPower: result = gf2m1223::square(squared);
      microcode::Root: result = gf2m1223::root(a);
      default:
      result = (terms[0] ? a : '0) ^ (terms[1] ? b : '0) ^ (terms[2] ? c : '0) ^ (terms[3] ? product : '0) ^ placed;
    endcase
  end
endmodule
