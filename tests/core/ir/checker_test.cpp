// The checker and the disassembler, on small programs with one thing wrong.
#include "core/ir/checker.hpp"

#include <gmock/gmock.h>

#include "core/field/fields.hpp"
#include "core/ir/disassembler.hpp"
#include "core/ir/recorder.hpp"

namespace pairslice::core {
namespace {

Program sound() {
  Recorder recorder(shape_of(FieldId::kGfp381), {7}, {6});
  std::array state{recorder.emit({.op = Op::kLoad})};
  recorder.begin_loop(kRunTimeBound, state);
  const int bit = recorder.emit({.op = Op::kLoadBit, .value = 384, .step = 1});
  const int wide = recorder.emit({.op = Op::kProduct}, {state[0], state[0]});
  const int square = recorder.emit({.op = Op::kReduce, .step = 1, .factor = {1}}, {wide});
  recorder.assign(state, {recorder.emit({.op = Op::kSelect}, {bit, square, state[0]})});
  recorder.end_loop();
  recorder.emit({.op = Op::kStore}, {state[0]});
  return recorder.finish();
}

TEST(Disassembler, ShowsSlotsAndLoops) {
  EXPECT_EQ(disassemble(sound()),
            "e0 = load\n"
            "loop to the launch's bound\n"
            "  m0 = load_bit value=384 step=1\n"
            "  w0 = product e0 e0\n"
            "  e1 = reduce 1*w0 step=1\n"
            "  e0 = select m0 e1 e0\n"
            "end\n"
            "store e0\n");
}

TEST(Program, IsRecordedOnceAndOnlyWhenNeeded) {
  int recordings = 0;
  const Program program(FieldId::kGfp381, {7}, {6}, [&] {
    ++recordings;
    return sound().listing();
  });
  const std::vector copies(2, program);
  EXPECT_EQ(recordings, 0);
  for (const Program& copy : copies) EXPECT_EQ(disassemble(copy), disassemble(sound()));
  EXPECT_EQ(recordings, 1);
  EXPECT_THROW(disassemble(Program()), std::logic_error);
}

TEST(Census, GrowsWithTheBound) {
  const OperationCounts counts = count_operations(sound(), 10);
  EXPECT_EQ(counts.multiplications, 10);
  EXPECT_EQ(counts.linear, 10);
  EXPECT_EQ(counts.transfers, 2);
}

TEST(Checker, NamesWhatIsWrong) {
  using Code = std::vector<Instruction>;
  const std::vector<std::pair<void (*)(Code&), const char*>> cases{
      {[](Code& code) { code[3].op = Op::kMultiply; },
       "3 (e0 = multiply e0 e0) is not an operation of this field"},
      {[](Code& code) { code[3].arity = 1; }, "wrong number of sources"},
      {[](Code& code) { code[3].target = 1; }, "slot that does not exist"},
      {[](Code& code) { code[3].source[1] = 1; }, "before it is written"},
      {[](Code& code) { code[0].value = 2; }, "past its row"},
      {[](Code& code) { code[1].value = 65; }, "2 (m0 = load_bit value=384 step=1) reaches past its row"},
      {[](Code& code) { code[7].port = 1; }, "port that does not exist"},
      {[](Code& code) { code[1].step = 4; }, "does not end the innermost loop"},
      {[](Code& code) { code[1].value = kByPattern; }, "no loop around it"},
      {[](Code& code) { code[2] = code[1]; }, "run-time bound within itself"},
      {[](Code& code) { code.resize(5); }, "leaves a loop open"}};
  for (const auto& [spoil, message] : cases) {
    Listing listing = sound().listing();
    spoil(listing.instructions);
    const Program program(FieldId::kGfp381, {7}, {6}, listing);
    EXPECT_THAT([&] { check(program, shape_of(FieldId::kGfp381)); },
                testing::ThrowsMessage<std::logic_error>(testing::HasSubstr(message)));
  }
}

}  // namespace
}  // namespace pairslice::core
