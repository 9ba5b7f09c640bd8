#include "host/util/crypto.hpp"

#include <gtest/gtest.h>

#include <set>

#include "tests/support/data.hpp"

namespace pairslice::test {
namespace {

// The expected values come from a separate implementation on Python's hashlib.
TEST(ExpandMessage, HashesATagOnlyPast255Bytes) {
  const Bytes message{'a', 'b', 'c'};
  EXPECT_EQ(to_hex(host::expand_message(message, std::string(255, 'x'), 40)),
            "49d434a912a57f2a6c4018c65a567998dc32eae71ba0679ab66bb7f2f29a2fd89a9af3d9f58d882b");
  EXPECT_EQ(to_hex(host::expand_message(message, std::string(256, 'x'), 40)),
            "97a9ccab98e48a14d56f594cf9aaddebe919d76b927061e5aee2cedfb045f830604b8092b42baf51");
}

TEST(RandomBytes, FillTheWholeBufferAfresh) {
  std::set<Bytes> blocks;
  for (int call = 0; call < 2; ++call) {
    const Bytes bytes = host::random_bytes(1600);
    for (auto at = bytes.begin(); at != bytes.end(); at += 16) blocks.emplace(at, at + 16);
  }
  EXPECT_EQ(blocks.size(), 200);
}

}  // namespace
}  // namespace pairslice::test
