// Feeds the synthesised multiplier the pairs in operands.hex back to back, and prints their products.
module netlist_bench;
  parameter int PAIRS = 1;

  logic [1222:0] operands[2*PAIRS];
  logic [1222:0] product;
  logic clock = 0, reset = 1, in_ready, out_valid;
  int sent = 0;

  multiplier u_multiplier (
      .clock,
      .reset,
      .in_valid(!reset && sent < PAIRS),
      .in_ready,
      .a(operands[2*(sent%PAIRS)]),
      .b(operands[2*(sent%PAIRS)+1]),
      .out_valid,
      .out_ready(1'b1),
      .product
  );

  initial begin
    $readmemh("operands.hex", operands, 0, 2 * PAIRS - 1);
    repeat (2 * (9 * PAIRS + 8)) #1 clock = !clock;
  end

  always @(posedge clock) begin
    reset <= 0;
    if (!reset && in_ready && sent < PAIRS) sent <= sent + 1;
    if (!reset && out_valid) $display("%h", product);
  end
endmodule
