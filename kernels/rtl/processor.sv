// A processor for programs over GF(2^1223), after Ghosh, Roy Chowdhury and Das, "High speed cryptoprocessor
// for eta_T pairing on 128-bit secure supersingular elliptic curves over characteristic two fields".
// WIDTH is that of the multiplier's core: 153, 306 or 612 bits. The reset is synchronous.
module processor #(
    parameter int WIDTH = 306
) (
    input  logic        clock,
    input  logic        reset,
    input  logic        in_valid,
    output logic        in_ready,
    input  logic [63:0] in_word,
    output logic        out_valid,
    input  logic        out_ready,
    output logic [63:0] out_word
);
  logic [9:0] port_address;
  logic [13:0] bound, iteration;
  logic write_program, write_data, start, running, stall, first;
  logic [4:0] phase;
  microcode::instruction_t instruction;

  host_port u_port (
      .clock,
      .reset,
      .in_valid,
      .in_ready,
      .header (in_word[25:0]),
      .out_valid,
      .out_ready,
      .address(port_address),
      .write_program,
      .write_data,
      .start,
      .bound,
      .running
  );

  sequencer u_sequencer (
      .clock,
      .reset,
      .write        (write_program),
      .write_address(port_address),
      .write_word   (in_word),
      .start,
      .bound,
      .running,
      .stall,
      .instruction,
      .phase,
      .first,
      .iteration
  );

  // The rows of operands and results. The datapath has this memory while a program runs, and the port otherwise.
  logic [63:0] data[microcode::DataWords];
  logic [7:0] data_address, address;
  logic [63:0] data_written;
  logic data_write;
  assign address  = running ? data_address : port_address[7:0];
  assign out_word = data[address];
  always_ff @(posedge clock) if (write_data || data_write) data[address] <= running ? data_written : in_word;

  datapath #(.WIDTH(WIDTH)) u_datapath (
      .clock,
      .reset,
      .running,
      .instruction,
      .phase,
      .first,
      .iteration,
      .stall,
      .data_address,
      .data_read(out_word),
      .data_write,
      .data_written
  );
endmodule
