// The instructions and the port's commands. docs/rtl.md describes them, and microcode.hpp is the host's copy.
package microcode;
  localparam int Registers = 32;
  localparam int Masks = 8;
  localparam int ProgramWords = 1024;
  localparam int DataWords = 256;

  typedef enum logic [3:0] {
    Halt,
    Loop,
    End,
    Start,
    Collect,
    Sum,
    Square,
    FourthPower,
    Root,
    Select,
    AddMonomial,
    Load,
    Store,
    LoadBit,
    StoreBit,
    Test
  } op_t;

  // What a Test writes to its mask.
  typedef enum logic [1:0] {
    IsZero,
    Coefficient,
    Logic
  } test_t;

  typedef struct packed {
    logic [9:0]  jump;
    logic [9:0]  repeats;  // The instruction takes this many cycles after its first.
    logic [13:0] value;
    logic [2:0]  mask;
    logic [4:0]  c;
    logic [4:0]  b;
    logic [4:0]  a;
    logic [4:0]  target;
    logic        flag;
    logic [1:0]  variant;  // A Sum has this many sources, and a Test has a test_t.
    logic [3:0]  op;
  } instruction_t;

  typedef enum logic [1:0] {
    WriteProgram,
    WriteData,
    ReadData,
    Run
  } command_t;
endpackage
