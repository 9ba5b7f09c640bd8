// Multiplies in GF(2^1223) by using one Karatsuba core 3, 9 or 27 times, for a WIDTH of 612, 306 or 153 bits.
//
// An operand is a polynomial in X = z^WIDTH with 2^Levels limbs, and Karatsuba's top levels are unrolled in
// time. Digit l of a step's number, in base 3, says whether level l takes the low half, the high half or their
// sum. With Y = X^(2^l), that half's product counts 1 + Y, Y + Y^2 or Y times.
//
// The stages are: hold the operands, add their limbs, multiply, accumulate, and reduce. Registers stand right
// before and after the core. A product can start every Steps cycles, and is ready Steps + 4 cycles later.
module multiplier #(
    parameter int WIDTH = 306
) (
    input  logic               clock,
    input  logic               reset,
    input  logic               in_valid,
    output logic               in_ready,
    input  gf2m1223::element_t a,
    input  gf2m1223::element_t b,
    output logic               out_valid,
    input  logic               out_ready,
    output gf2m1223::element_t product
);
  localparam int Levels = $clog2((gf2m1223::Degree + WIDTH - 1) / WIDTH);
  localparam int Limbs = 2 ** Levels;
  localparam int Steps = 3 ** Levels;
  localparam int Padded = Limbs * WIDTH;
  localparam int Wide = 2 * gf2m1223::Degree - 1;
  localparam int StepBits = $clog2(Steps);

  // Bit i is set if the step's factors include limb i.
  function automatic logic [Limbs-1:0] limbs_of(input int number);
    limbs_of = 1;
    for (int level = 0; level < Levels; level++) begin
      if (number / 3 ** level % 3 == 1) limbs_of = limbs_of << 2 ** level;
      if (number / 3 ** level % 3 == 2) limbs_of = limbs_of | (limbs_of << 2 ** level);
    end
  endfunction

  // Bit i is set if the step's product is added at X^i.
  function automatic logic [2*Limbs-2:0] places_of(input int number);
    places_of = 1;
    for (int level = 0; level < Levels; level++) begin
      if (number / 3 ** level % 3 != 2) places_of = places_of ^ (places_of << 2 ** level);
      if (number / 3 ** level % 3 != 0) places_of = places_of << 2 ** level;
    end
  endfunction

  logic [  Limbs-1:0] limb_table [Steps];
  logic [2*Limbs-2:0] place_table[Steps];
  for (genvar i = 0; i < Steps; i++) begin : g_tables
    assign limb_table[i]  = limbs_of(i);
    assign place_table[i] = places_of(i);
  end

  function automatic logic [WIDTH-1:0] add_limbs(input logic [Padded-1:0] operand, input logic [Limbs-1:0] chosen);
    add_limbs = '0;
    for (int i = 0; i < Limbs; i++) add_limbs = add_limbs ^ (operand[i*WIDTH+:WIDTH] & {WIDTH{chosen[i]}});
  endfunction

  // Each stage has a flag for holding a step, and the number of that step.
  logic holding, multiplying, accumulating, reducing;
  logic [StepBits-1:0] step, core_step;
  logic [Limbs-1:0] limbs;
  logic [2*Limbs-2:0] places;
  logic is_first, is_last;

  logic [Padded-1:0] held_a, held_b;
  logic [WIDTH-1:0] core_a, core_b;
  logic [2*WIDTH-2:0] core_product, partial;
  gf2m1223::wide_t total, addend;

  karatsuba #(.WIDTH(WIDTH)) u_core (.a(core_a), .b(core_b), .product(core_product));

  always_comb begin
    addend = '0;
    for (int i = 0; i < 2 * Limbs - 1; i++) addend = addend ^ (places[i] ? Wide'(partial) << i * WIDTH : '0);
  end

  // Everything waits while a finished product has nowhere to go.
  logic advance, ends;
  logic [StepBits-1:0] next_step;
  assign advance = !(reducing && out_valid);
  assign ends = !holding || step == StepBits'(Steps - 1);
  assign next_step = ends ? '0 : step + 1'b1;
  assign in_ready = advance && ends;

  always_ff @(posedge clock) begin
    if (out_ready) out_valid <= 1'b0;
    if (advance) begin
      holding <= !ends || in_valid;
      step <= next_step;
      limbs <= limb_table[next_step];
      if (ends && in_valid) begin
        held_a <= Padded'(a);
        held_b <= Padded'(b);
      end

      multiplying <= holding;
      core_step <= step;
      if (holding) begin
        core_a <= add_limbs(held_a, limbs);
        core_b <= add_limbs(held_b, limbs);
      end

      accumulating <= multiplying;
      partial <= core_product;
      places <= place_table[core_step];
      is_first <= core_step == '0;
      is_last <= core_step == StepBits'(Steps - 1);

      reducing <= accumulating && is_last;
      if (accumulating) total <= (is_first ? '0 : total) ^ addend;

      if (reducing) begin
        product   <= gf2m1223::reduce(total);
        out_valid <= 1'b1;
      end
    end
    if (reset) {holding, multiplying, accumulating, reducing, out_valid} <= '0;
  end
endmodule
