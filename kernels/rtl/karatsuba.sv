// A combinational product of two polynomials over GF(2): Karatsuba's three half-size products, down to
// schoolbook leaves. Leaves of about 10 bits take the fewest six-input LUTs.
module karatsuba #(
    parameter int WIDTH = 306,
    parameter int LEAF  = 10
) (
    input  logic [  WIDTH-1:0] a,
    input  logic [  WIDTH-1:0] b,
    output logic [2*WIDTH-2:0] product
);
  localparam int Wide = 2 * WIDTH - 1;

  if (WIDTH <= LEAF) begin : g_schoolbook
    always_comb begin
      product = '0;
      for (int i = 0; i < WIDTH; i++) product = product ^ ((Wide'(a) & {Wide{b[i]}}) << i);
    end
  end else begin : g_halves
    localparam int Low = (WIDTH + 1) / 2;
    localparam int High = WIDTH - Low;

    logic [2*Low-2:0] low, sum;
    logic [2*High-2:0] high;

    karatsuba #(.WIDTH(Low), .LEAF(LEAF)) u_low (.a(a[Low-1:0]), .b(b[Low-1:0]), .product(low));
    karatsuba #(.WIDTH(High), .LEAF(LEAF)) u_high (.a(a[WIDTH-1:Low]), .b(b[WIDTH-1:Low]), .product(high));
    karatsuba #(.WIDTH(Low), .LEAF(LEAF)) u_sum (
        .a(a[Low-1:0] ^ Low'(a[WIDTH-1:Low])),
        .b(b[Low-1:0] ^ Low'(b[WIDTH-1:Low])),
        .product(sum)
    );

    assign product = {high, 1'b0, low} ^ ((Wide'(low) ^ Wide'(sum) ^ Wide'(high)) << Low);
  end
endmodule
