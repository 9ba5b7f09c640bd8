// The elements. Three are read within a cycle, and one is written at its end, as an FPGA's LUT memory allows.
module register_file (
    input  logic               clock,
    input  logic [4:0]         a_index,
    input  logic [4:0]         b_index,
    input  logic [4:0]         c_index,
    output gf2m1223::element_t a,
    output gf2m1223::element_t b,
    output gf2m1223::element_t c,
    input  logic               write,
    input  logic [4:0]         target,
    input  gf2m1223::element_t result
);
  logic [gf2m1223::Degree-1:0] elements[microcode::Registers];

  assign a = elements[a_index];
  assign b = elements[b_index];
  assign c = elements[c_index];

  always_ff @(posedge clock) if (write) elements[target] <= result;
endmodule
