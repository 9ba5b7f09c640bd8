// Takes commands, microcode and operands from one stream of words, and gives results to another. A word moves
// in a cycle in which both `valid` and `ready` are high. No command is taken while a program runs.
module host_port (
    input  logic        clock,
    input  logic        reset,
    input  logic        in_valid,
    output logic        in_ready,
    input  logic [25:0] header,  // the low bits of the incoming word
    output logic        out_valid,
    input  logic        out_ready,
    output logic [9:0]  address,
    output logic        write_program,
    output logic        write_data,
    output logic        start,
    output logic [13:0] bound,
    input  logic        running
);
  logic [1:0] command;
  logic [13:0] count;  // of the words that the command has yet to move
  logic moving, takes, moves;

  assign out_valid = moving && command == microcode::ReadData;
  assign in_ready = !running && !out_valid;
  assign takes = in_valid && in_ready;
  assign moves = out_valid ? out_ready : takes;
  assign write_program = takes && moving && command == microcode::WriteProgram;
  assign write_data = takes && moving && command == microcode::WriteData;
  assign start = takes && !moving && header[1:0] == microcode::Run;
  assign bound = count;

  always_ff @(posedge clock) begin
    if (moves && moving) begin
      address <= address + 1'b1;
      count   <= count - 1'b1;
      moving  <= count != 14'd1;
    end else if (moves) begin
      {count, address, command} <= header;
      moving <= !start && header[25:12] != '0;
    end
    if (reset) moving <= 1'b0;
  end
endmodule
