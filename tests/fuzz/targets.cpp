#include "tests/fuzz/targets.hpp"

#include <simdjson.h>

#include <array>
#include <stdexcept>

#include "core/curve/bls12_381/curve.hpp"
#include "core/curve/bn254/curve.hpp"
#include "core/curve/ss2/curve.hpp"
#include "core/curve/ss3/curve.hpp"
#include "core/field/prime/table.hpp"
#include "host/backend/registry.hpp"
#include "host/io/earlier_output.hpp"
#include "host/io/key_reader.hpp"
#include "host/io/reader.hpp"
#include "host/io/writer.hpp"
#include "host/jobs/table.hpp"
#include "host/rho/fixed_walks.hpp"
#include "host/rho/plan.hpp"
#include "host/util/hex.hpp"
#include "host/util/text.hpp"
#include "tests/fuzz/demand.hpp"
#include "tests/support/chunks.hpp"
#include "tests/support/ternary.hpp"

namespace pairslice::test {
namespace {

// Every record, printed as a result that carries its fields.
std::vector<std::string> read_all(const host::Schema& schema, host::InputFormat format, std::string_view text,
                                  std::size_t piece) {
  host::Schema printed = host::schema_of(Operation::kSign);
  printed.reading.keeps = schema.reading.keeps;
  const host::ResultWriter writer(printed, host::OutputFormat::kJsonLines, false);
  std::vector<std::string> lines;
  try {
    host::MemorySource bytes(text, piece);
    host::TextStream stream(bytes);
    const auto reader = host::open_reader(stream, schema, format);
    std::uint64_t line = 1;
    while (std::optional<Record> record = reader->next()) {
      demand(stream.scanned() < 200 * text.size() + 1000, "time is linear");
      demand(lines.size() <= text.size(), "reading ends");
      demand(record->origin.line >= line, "line numbers never fall");
      line = record->origin.line;
      const std::size_t fields = record->fields.size();
      const std::optional<Aggregate>& shape = record->aggregate;
      const std::size_t wanted = record->precompile ? 1
                                 : shape            ? shape->keys + shape->messages.value_or(1) + 1
                                 : schema.joined    ? 1
                                                    : schema.inputs.size();
      demand(record->fault || fields == wanted || (schema.listed && fields % 2 == 0),
             "a record is whole or has a fault");
      writer.append(lines.emplace_back(), {record->origin, Status::kOk, record->fault, record->fields});
    }
  } catch (const IoError&) {
    demand(lines.empty(), "input is refused at its start or not at all");
  }
  return lines;
}

// Each key of a table has a key's length, and a line of its own.
void read_as_table(std::string_view text) {
  constexpr std::size_t kKeyBytes = 2;
  try {
    host::MemorySource bytes(text, 5);
    host::TextStream stream(bytes);
    host::KeyReader reader(stream, kKeyBytes);
    for (std::uint64_t keys = 1; const std::optional<Record> key = reader.next(); ++keys) {
      demand(keys <= stream.line(), "a line has one key at most");
      demand(key->fault || key->fields.at(0).size() == kKeyBytes || key->fields[0].size() == 2 * kKeyBytes,
             "a key has its length");
    }
  } catch (const IoError&) {
    return;
  }
}

// If all of `text` is valid JSON and an array, it has one record for each element that is no wrapper.
void compare_with_dom(const host::Schema& schema, std::string_view text, simdjson::dom::parser& parser) {
  simdjson::dom::array array;
  if (parser.parse(std::string(text)).get(array) != simdjson::SUCCESS) return;
  host::MemorySource bytes(text);
  host::TextStream stream(bytes);
  const auto reader = host::open_reader(stream, schema, host::InputFormat::kJson);
  std::size_t records = 0;
  while (reader->cut()) ++records;
  demand(records == array.size() || reader->counts().wrappers != 0, "valid JSON is cut right");
}

// Whatever one line holds, the records on the lines around it are read.
void surround_with_good_lines(std::string_view text) {
  std::string line(text);
  std::erase_if(line, [](char c) { return c == '\n' || c == '\r'; });
  const auto lines = read_all(host::schema_of(Operation::kHash), host::InputFormat::kAuto,
                              "{\"message\":\"aa\"}\n" + line + "\n{\"message\":\"bb\"}", 7);
  demand(lines.size() >= 2 && lines.front() == "{\"line\":1,\"status\":\"ok\",\"pubkey\":\"aa\"}\n" &&
             lines.back() == "{\"line\":3,\"status\":\"ok\",\"pubkey\":\"bb\"}\n",
         "a bad line leaves its neighbours alone");
}

}  // namespace

void fuzz_reader(std::string_view input) {
  if (input.empty()) return;
  const auto choice = static_cast<unsigned char>(input[0]);
  const std::array operations{Operation::kPair,    Operation::kCheck, Operation::kVerify, Operation::kHash,
                              Operation::kDeposit, Operation::kCheck, Operation::kVerify, Operation::kBeacon};
  const bool bls = choice >= 128;
  host::Schema schema = choice / 64 == 1    ? host::rho::walk_schema()
                        : choice / 16 == 15 ? host::schema_of(Operation::kBeaconChain)
                                            : host::schema_of(operations.at(choice % 4 + (bls ? 4 : 0)), bls);
  const std::string first(schema.listed ? host::kPairsField : schema.inputs[0].name);
  if (choice / 16 == 13)
    schema.reading = {schema, {{"--records", "a.b"}, {"--keep", "c.d"}, {"--bytes", "base64"}}};
  if (choice / 16 == 14) schema.reading = {schema, {{"--field", first + "=a.b"}, {"--set", first + "=01"}}};
  const auto format = static_cast<host::InputFormat>(choice / 4 % 4);
  const std::string_view text = input.substr(1);

  const std::vector<std::string> lines = read_all(schema, format, text, text.size());
  demand(lines == read_all(schema, format, text, 1), "how the bytes arrive does not matter");
  demand(lines.empty() || describe_records(schema, format, text, 1 + choice % 64, true) ==
                              describe_records(schema, format, text, text.size(), false),
         "chunks hold the records of the whole");
  simdjson::dom::parser parser;
  for (const std::string& line : lines)
    demand(parser.parse(line).error() == simdjson::SUCCESS &&
               host::printable(line.substr(0, line.size() - 1)) + "\n" == line,
           "output is valid JSON without control characters");
  demand(!host::is_output_of(schema, text) || text.empty() || text[0] == '{' || text[0] == 'r',
         "earlier output starts as results do");
  read_as_table(text);
  compare_with_dom(schema, text, parser);
  surround_with_good_lines(text);
}

void fuzz_point(std::string_view input) {
  if (input.empty()) return;
  Bytes bytes(input.begin() + 1, input.end());
  bytes.resize(
      std::array<std::size_t, 4>{bytes.size(), 153, 154, 307}.at(static_cast<unsigned char>(input[0]) % 4));
  const core::Curve& curve = core::ss2::curve();
  const core::Group& group = curve.g1;

  std::vector<std::uint64_t> digits(group.scalar_mul.input_words[1]);
  if (curve.scalars.recode_secret(bytes, digits) == core::SecretStatus::kValid) {
    demand(bytes.size() == 153 && bytes[0] <= 0x19 && bytes != Bytes(153), "a secret is in range");
  }

  host::Table parsed(group.decode.input_words[0], 1);
  const core::PointStatus syntax = group.codec().parse(bytes, parsed[0]);
  demand((syntax == core::PointStatus::kInfinity) == (bytes == Bytes{0}), "infinity has one encoding");
  if (syntax != core::PointStatus::kFinite) return;

  static const auto backend = host::select_backends("scalar", {}).backends.front();
  host::Table decoded(group.decode.output_words[0], 1);
  const core::InputPort in = parsed.all().port;
  const core::OutputPort out = decoded.output();
  backend->run(group.decode, {&in, &out, 0, 1, 0});
  const core::PointStatus status = group.status(decoded[0]);
  const auto [x, y] = point_in_row(decoded[0]).value();
  const Fq rhs = x * x * x + x;
  const bool compressed = bytes.size() == 154;
  const bool on_curve = compressed ? !coefficient(rhs, 0).set : y * y + y == rhs;
  demand(on_curve == (status != core::PointStatus::kNotOnCurve),
         "the curve check agrees with OpenSSL's arithmetic");
  if (!on_curve) return;
  demand(y * y + y == rhs && (!compressed || group.codec().encode(decoded[0]) == bytes),
         "decompression round-trips");

  // Of the five points P + kT, with T of order 5, exactly one has order r or is infinity.
  int members = 0;
  RefPoint p = Finite{x, y};
  for (int k = 0; k < 5; ++k, p = sum(p, Finite{Fq::zero(), Fq::zero()})) {
    host::Table row(parsed.width());
    append_point(row, p);
    const core::InputPort shifted = row.all().port;
    backend->run(group.decode, {&shifted, &out, 0, 1, 0});
    members += group.status(decoded[0]) == core::PointStatus::kNotInSubgroup ? 0 : 1;
  }
  demand(members == 1, "one point of each coset passes the subgroup check");
}

void fuzz_ternary_point(std::string_view input) {
  if (input.empty()) return;
  Bytes bytes(input.begin() + 1, input.end());
  bytes.resize(
      std::array<std::size_t, 4>{bytes.size(), 101, 102, 203}.at(static_cast<unsigned char>(input[0]) % 4));
  const core::Curve& curve = core::ss3::curve();
  const core::Group& group = curve.g1;
  std::vector<std::uint64_t> digits(group.scalar_mul.input_words[1]);
  if (curve.scalars.recode_secret(bytes, digits) == core::SecretStatus::kValid)
    demand(bytes.size() == 101 && bytes[0] <= 0x0F && bytes != Bytes(101), "a secret is in range");

  host::Table parsed(group.decode.input_words[0], 1);
  if (group.codec().parse(bytes, parsed[0]) != core::PointStatus::kFinite) return;
  static const auto backend = host::select_backends("scalar", {}).backends.front();
  host::Table decoded(parsed.width(), 1);
  const auto decode = [&](const host::Table& row) {
    const core::InputPort in = row.all().port;
    const core::OutputPort out = decoded.output();
    backend->run(group.decode, {&in, &out, 0, 1, 0});
    return group.status(decoded[0]);
  };
  const bool on_curve = decode(parsed) != core::PointStatus::kNotOnCurve;
  Point3 p = point3_in_row(decoded[0]);
  const F3 rhs = p->x * p->x * p->x - p->x + F3::one();
  const bool compressed = bytes.size() == 102;
  demand(on_curve == (p->y * p->y == rhs), "the curve check agrees with plain arithmetic");
  demand(on_curve || !compressed || p->y * p->y == -rhs, "a refused x has no y");
  if (!on_curve) return;
  demand(!compressed || group.codec().encode(decoded[0]) == bytes, "decompression round-trips");

  int members = 0;
  for (int k = 0; k < 7; ++k, p = sum(p, Finite3{F3::zero(), F3::one()})) {
    host::Table row(parsed.width());
    append_point(row, p);
    members += decode(row) == core::PointStatus::kNotInSubgroup ? 0 : 1;
  }
  demand(members == 1, "one point of each coset passes the subgroup check");
}

namespace {

// The first byte chooses the group, the length and the codec.
void fuzz_prime_point(const core::Curve& curve, core::FieldId scalars, std::string_view input) {
  if (input.empty()) return;
  const auto choice = static_cast<unsigned char>(input[0]);
  const core::Group& group = choice % 2 == 0 ? curve.g1 : curve.g2;
  const core::Codec& codec = choice / 6 % 4 == 3 ? group.precompile : group.codecs.at(choice / 6 % 4);
  const std::size_t size = codec.bytes;
  Bytes bytes(input.begin() + 1, input.end());
  bytes.resize(std::array{bytes.size(), size, 2 * size}.at(choice / 2 % 3));
  host::Table parsed(group.decode.input_words[0], 1);
  const core::PointStatus syntax = codec.parse(bytes, parsed[0]);
  demand(codec.flaw(bytes).empty() == (syntax != core::PointStatus::kBadEncoding),
         "a bad encoding has a reason");
  if (syntax > core::PointStatus::kInfinity) return;

  const auto run = [](const char* backend, const core::Program& program,
                      const std::vector<core::InputPort>& in) {
    host::Table row(program.output_words[0], 1);
    const core::OutputPort out = row.output();
    host::select_backends(backend, {}).backends.front()->run(program, {in.data(), &out, 0, 1, 64});
    return row;
  };
  const host::Table point = run("portable", group.decode, {parsed.all().port});
  demand(
      std::ranges::equal(
          point[0], run("scalar", group.is_compressed(parsed[0]) ? group.decode : group.decode_uncompressed,
                        {parsed.all().port})[0]),
      "lazy reduction agrees with full reduction");
  if (group.status(point[0]) == core::PointStatus::kNotOnCurve) return;
  demand(bytes.size() != size || codec.encode(point[0]) == bytes, "decompression round-trips");

  host::Table digits(group.scalar_mul.input_words[1], 1);
  curve.scalars.recode_odd(core::prime::field_of(scalars).p, 256, digits[0]);
  demand(group.is_infinity(run("portable", group.scalar_mul, {point.all().port, digits.all().port})[0]) ==
             (group.status(point[0]) != core::PointStatus::kNotInSubgroup),
         "the subgroup check agrees with multiplying by r");
}

}  // namespace

void fuzz_bls_point(std::string_view input) {
  fuzz_prime_point(core::bls12_381::curve(), core::FieldId::kGfr255, input);
}
void fuzz_bn_point(std::string_view input) {
  fuzz_prime_point(core::bn254::curve(), core::FieldId::kGfr254, input);
}

void fuzz_challenge(std::string_view input) {
  try {
    const host::rho::Challenge challenge = host::rho::read_challenge(input);
    const host::rho::Curve& curve = challenge.curve;
    demand(curve.contains(challenge.q) && challenge.in_subgroup(challenge.q), "q is in the subgroup");
    demand(curve.multiply(challenge.eigenvalue, challenge.q) == curve.frobenius(challenge.q, 1),
           "Frobenius multiplies by the eigenvalue");
    demand(host::rho::Plan(challenge).mean_walk >= 1, "walks have a length");
  } catch (const UsageError& error) {
    demand(*error.what() != 0, "a refusal says why");
  }
}

}  // namespace pairslice::test
