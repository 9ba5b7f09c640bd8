// Carries out one instruction: it routes elements between the register file, the linear unit, the multiplier
// and the data memory, and keeps the masks.
module datapath #(
    parameter int WIDTH = 306
) (
    input  logic                    clock,
    input  logic                    reset,
    input  logic                    running,
    // The sequencer alone reads `jump` and `repeats`.
    /* verilator lint_off UNUSEDSIGNAL */
    input  microcode::instruction_t instruction,
    /* verilator lint_on UNUSEDSIGNAL */
    input  logic [4:0]              phase,
    input  logic                    first,
    input  logic [13:0]             iteration,
    output logic                    stall,
    output logic [7:0]              data_address,
    input  logic [63:0]             data_read,
    output logic                    data_write,
    output logic [63:0]             data_written
);
  localparam int Words = gf2m1223::Words;

  logic [3:0] op;
  logic [microcode::Masks-1:0] masks;
  logic mask;
  assign op   = instruction.op;
  assign mask = masks[instruction.mask];

  // After its first cycle, an instruction that writes an element goes on from its own result.
  gf2m1223::element_t a, b, c, product, result;
  logic writes, can_start, has_product;
  assign writes = op >= microcode::Collect && op <= microcode::Load;
  register_file u_registers (
      .clock,
      .a_index(writes && !first ? instruction.target : instruction.a),
      .b_index(instruction.b),
      .c_index(instruction.c),
      .a,
      .b,
      .c,
      .write  (running && writes && !stall),
      .target (instruction.target),
      .result
  );

  multiplier #(.WIDTH(WIDTH)) u_multiplier (
      .clock,
      .reset,
      .in_valid (running && op == microcode::Start),
      .in_ready (can_start),
      .a,
      .b,
      .out_valid(has_product),
      .out_ready(running && op == microcode::Collect),
      .product
  );
  assign stall = (op == microcode::Start && !can_start) || (op == microcode::Collect && !has_product);

  logic [3:0] terms;
  logic [63:0] word;
  logic [Words-1:0] places;
  always_comb begin
    terms  = '0;
    word   = 64'd1;
    places = '0;
    case (op)
      microcode::Collect: terms = 4'b1000;
      microcode::Sum: begin
        terms  = ~(4'b1111 << instruction.variant);
        places = Words'(instruction.flag);
      end
      microcode::Select: terms = mask ? 4'b0001 : 4'b0010;
      microcode::AddMonomial: begin
        terms  = 4'b0001;
        word   = 64'd1 << instruction.value[5:0];
        places = Words'(mask) << instruction.value[10:6];
      end
      // The first cycle clears the target, and each of the others adds a word.
      microcode::Load: begin
        terms  = {3'b000, !first};
        word   = data_read;
        places = Words'(((Words + 1)'(1) << phase) >> 1);
      end
      default: ;
    endcase
  end
  linear_unit u_linear (.op, .a, .b, .c, .product, .terms, .word, .places, .result);

  // An instruction that moves words or bits finds its place in its first cycle, and moves them in the others.
  logic [13:0] pointer;  // to a bit of the data memory
  logic [63:0] outgoing, pointed;
  logic [64*32-1:0] padded;
  logic [4:0] outgoing_index;
  assign padded = (64 * 32)'(a);
  assign outgoing_index = op == microcode::Store ? phase : instruction.value[10:6];
  always_ff @(posedge clock) begin
    pointer  <= first ? instruction.value + (instruction.flag ? iteration : '0) : pointer + 14'd64;
    outgoing <= padded[{outgoing_index, 6'd0}+:64];
  end

  assign pointed = 64'd1 << pointer[5:0];
  assign data_address = pointer[13:6];
  assign data_write = running && !first && (op == microcode::Store || op == microcode::StoreBit);
  assign data_written = op == microcode::Store ? outgoing : (data_read & ~pointed) | (mask ? pointed : '0);

  // A test writes its mask in its second cycle, which keeps these wide trees off the longest path.
  logic was_zero, outcome;
  logic [3:0] truth_table;
  assign truth_table = instruction.value[3:0];
  always_comb begin
    if (op == microcode::LoadBit) outcome = data_read[pointer[5:0]];
    else if (instruction.variant == microcode::IsZero) outcome = was_zero;
    else if (instruction.variant == microcode::Coefficient) outcome = outgoing[pointer[5:0]];
    else outcome = truth_table[{masks[instruction.b[2:0]], masks[instruction.a[2:0]]}];
  end
  always_ff @(posedge clock) begin
    was_zero <= a == '0;
    if (running && !first && (op == microcode::LoadBit || op == microcode::Test)) begin
      for (int i = 0; i < microcode::Masks; i++) if (instruction.mask == 3'(i)) masks[i] <= outcome;
    end
  end
endmodule
