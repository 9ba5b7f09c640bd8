// Holds the microcode and steps through it, one instruction at a time, with one level of counted loops.
module sequencer (
    input  logic                    clock,
    input  logic                    reset,
    input  logic                    write,
    input  logic [9:0]              write_address,
    input  logic [63:0]             write_word,
    input  logic                    start,
    input  logic [13:0]             bound,      // of the loops that take it from the Run command
    output logic                    running,
    input  logic                    stall,
    output microcode::instruction_t instruction,
    output logic [4:0]              phase,      // the low bits of `cycle`
    output logic                    first,      // cycle == 0
    output logic [13:0]             iteration
);
  logic [63:0] memory[microcode::ProgramWords];
  logic [9:0] address, next_address;
  logic [9:0] cycle;  // counts the cycles that the instruction has had
  logic [13:0] remaining;
  logic finishes, jumps;

  assign phase = cycle[4:0];

  // A Loop jumps to its End, which jumps to the body while iterations remain. So a loop may run no times.
  assign finishes = !stall && cycle == instruction.repeats;
  assign jumps = instruction.op == microcode::Loop || (instruction.op == microcode::End && remaining != '0);
  assign next_address = !running ? '0 : jumps ? instruction.jump : finishes ? address + 1'b1 : address;

  always_ff @(posedge clock) if (write) memory[write_address] <= write_word;
  always_ff @(posedge clock) instruction <= memory[next_address];

  always_ff @(posedge clock) begin
    address <= next_address;
    if (!running || finishes) begin
      cycle <= '0;
      first <= 1'b1;
    end else if (!stall) begin
      cycle <= cycle + 1'b1;
      first <= 1'b0;
    end

    if (instruction.op == microcode::Loop) begin
      remaining <= instruction.flag ? bound : instruction.value;
      iteration <= '1;
    end else if (instruction.op == microcode::End) begin
      remaining <= remaining - 1'b1;
      iteration <= iteration + 1'b1;
    end

    running <= !reset && (running ? instruction.op != microcode::Halt : start);
  end
endmodule
