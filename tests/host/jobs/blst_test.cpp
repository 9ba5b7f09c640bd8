// Seeded valid, mutated and malformed records get the same verdicts from blst.
#include <blst.h>

#include <array>
#include <random>
#include <set>

#include "tests/support/bls.hpp"

namespace pairslice::test {
namespace {

// blst's functions for one group.
#define PAIRSLICE_BLST_GROUP(n)                                          \
  struct G##n {                                                          \
    using Point = blst_p##n;                                             \
    using Affine = blst_p##n##_affine;                                   \
    static constexpr std::size_t kBytes = 48 * (n);                      \
    static constexpr auto deserialize = blst_p##n##_deserialize;         \
    static constexpr auto in_group = blst_p##n##_affine_in_g##n;         \
    static constexpr auto is_infinity = blst_p##n##_affine_is_inf;       \
    static constexpr auto to_affine = blst_p##n##_to_affine;             \
    static constexpr auto add = blst_p##n##_add_or_double_affine;        \
    static constexpr auto multiply = blst_p##n##_mult;                   \
    static constexpr auto generator = blst_p##n##_generator;             \
    static constexpr auto hash = blst_hash_to_g##n;                      \
    static constexpr auto compress = blst_p##n##_affine_compress;        \
    static constexpr auto serialize = blst_p##n##_affine_serialize;      \
    static constexpr auto aggregate = blst_pairing_aggregate_pk_in_g##n; \
  };
PAIRSLICE_BLST_GROUP(1)
PAIRSLICE_BLST_GROUP(2)

// A point, or the reason against it.
template <class G>
std::string decode(const Bytes& bytes, typename G::Affine& point) {
  if (bytes.size() != G::kBytes && bytes.size() != 2 * G::kBytes) return "bad-length";
  if (((bytes[0] & 0x80) != 0) != (bytes.size() == G::kBytes)) return "bad-encoding";
  switch (G::deserialize(&point, bytes.data())) {
    case BLST_SUCCESS: return G::in_group(&point) ? "" : "not-in-subgroup";
    case BLST_POINT_NOT_ON_CURVE: return "not-on-curve";
    case BLST_POINT_NOT_IN_GROUP: return "not-in-subgroup";
    default: return "bad-encoding";
  }
}

template <class G>
Bytes encode(const typename G::Point& point, bool compressed) {
  typename G::Affine affine;
  G::to_affine(&affine, &point);
  Bytes bytes(compressed ? G::kBytes : 2 * G::kBytes);
  (compressed ? G::compress : G::serialize)(bytes.data(), &affine);
  return bytes;
}

template <class G>
typename G::Point times(typename G::Point point, std::uint64_t factor) {
  G::multiply(&point, &point, reinterpret_cast<const byte*>(&factor), 64);
  return point;
}

void mutate(Bytes& bytes, std::mt19937_64& random) {
  if (bytes.empty()) return bytes.push_back(0);
  switch (random() % 6) {
    case 0: bytes[0] ^= 0x20 << random() % 3; break;
    case 1: bytes.resize(bytes.size() + 1 - random() % 2 * 2); break;
    case 2:
      std::ranges::fill(bytes, 0);
      bytes[0] = 0x40 | random() % 2 << 7;
      break;
    case 3: bytes[random() % bytes.size() / 48 * 48] |= 0x1F; break;
    default: bytes[random() % bytes.size()] ^= 1 << random() % 8;
  }
}

template <class Keys, class Signatures>
class Peer {
 public:
  explicit Peer(const std::string& kind)
      : kind_(kind),
        tag_("BLS_SIG_BLS12381G" + std::to_string(Signatures::kBytes / 48) + "_XMD:SHA-256_SSWU_RO_" + kind +
             "_") {}

  // Keys and messages come from small pools now and then, so that batches have groups.
  Record sign(std::mt19937_64& random) const {
    const auto pooled = [&] { return random() % 3 == 0 ? 1 + random() % 3 : random(); };
    const std::size_t form = random() % 6;
    const std::size_t count = form < 2 ? 1 + random() % 4 : 1;
    const bool one_message = form != 0 && (form != 1 || kind_ == "POP");
    Record record;
    if (form < 2) record.aggregate = Aggregate{count, one_message ? std::nullopt : std::optional(count)};
    std::vector<Bytes> messages;
    typename Signatures::Point total{};
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint64_t secret = pooled();
      const auto key = times<Keys>(*Keys::generator(), secret);
      record.fields.push_back(encode<Keys>(key, random() % 4 != 0));
      const std::uint64_t text = pooled();
      if (i == 0 || !one_message) messages.emplace_back(text % 70, static_cast<std::uint8_t>(text >> 8));
      const Bytes prefix = kind_ == "AUG" ? encode<Keys>(key, true) : Bytes();
      typename Signatures::Point point;
      Signatures::hash(&point, messages.back().data(), messages.back().size(), tag(), tag_.size(),
                       prefix.data(), prefix.size());
      point = times<Signatures>(point, secret);
      typename Signatures::Affine affine;
      Signatures::to_affine(&affine, &point);
      Signatures::add(&total, &total, &affine);
    }
    record.fields.insert(record.fields.end(), messages.begin(), messages.end());
    record.fields.push_back(encode<Signatures>(total, random() % 4 != 0));
    return record;
  }

  [[nodiscard]] std::string judge(const Record& record) const {
    const Aggregate shape = record.aggregate.value_or(Aggregate{1});
    std::vector<typename Keys::Affine> keys(shape.keys);
    typename Keys::Point sum{};
    for (std::size_t i = 0; i < keys.size(); ++i) {
      std::string reason = decode<Keys>(record.fields[i], keys[i]);
      if (reason.empty() && Keys::is_infinity(&keys[i])) reason = "infinity";
      if (!reason.empty()) return (record.aggregate ? "malformed pubkeys " : "malformed pubkey ") + reason;
      Keys::add(&sum, &sum, &keys[i]);
    }
    typename Signatures::Affine signature;
    if (const std::string reason = decode<Signatures>(record.fields.back(), signature); !reason.empty())
      return "malformed signature " + reason;
    if (!shape.messages) keys.resize(1), Keys::to_affine(keys.data(), &sum);
    const std::set<Bytes> distinct(&record.fields[shape.keys], &record.fields.back());
    if (kind_ == "NUL" && distinct.size() != keys.size()) return "invalid";

    std::vector<std::uint64_t> room(blst_pairing_sizeof() / 8 + 1);
    auto* const context = reinterpret_cast<blst_pairing*>(room.data());
    blst_pairing_init(context, true, tag(), tag_.size());
    for (std::size_t i = 0; i < keys.size(); ++i) {
      std::array<byte, Keys::kBytes> prefix{};
      Keys::compress(prefix.data(), &keys[i]);
      const Bytes& message = record.fields[shape.keys + i];
      if (Keys::aggregate(context, &keys[i], i == 0 ? &signature : nullptr, message.data(), message.size(),
                          prefix.data(), kind_ == "AUG" ? prefix.size() : 0) != BLST_SUCCESS)
        return "invalid";
    }
    blst_pairing_commit(context);
    return blst_pairing_finalverify(context, nullptr) ? "valid" : "invalid";
  }

 private:
  [[nodiscard]] const byte* tag() const { return reinterpret_cast<const byte*>(tag_.data()); }

  std::string kind_;
  std::string tag_;
};

template <class Keys, class Signatures>
void compare(const std::string& side) {
  std::set<std::string> kinds_seen;
  for (const auto& [kind, name] : {std::pair{"POP", "pop"}, {"NUL", "nul"}, {"AUG", "aug"}}) {
    const Peer<Keys, Signatures> peer(kind);
    std::mt19937_64 random(Keys::kBytes + kind[0]);
    std::vector<Record> records;
    std::vector<std::string> wanted;
    while (records.size() < 200) {
      Record& record = records.emplace_back(peer.sign(random));
      if (random() % 2 == 0) mutate(record.fields[random() % record.fields.size()], random);
      kinds_seen.insert(wanted.emplace_back(peer.judge(record)));
    }
    for (const bool exact : {false, true}) {
      const std::vector<Result> results = run_bls(bls_job(Operation::kVerify, side + name, exact), records);
      for (std::size_t i = 0; i < records.size(); ++i)
        ASSERT_EQ(outcome_of(results.at(i)), wanted[i]) << name << " " << i;
    }
  }
  EXPECT_GE(kinds_seen.size(), 13);
}

TEST(Blst, AgreesOnMinPk) { compare<G1, G2>("min-pk-"); }
TEST(Blst, AgreesOnMinSig) { compare<G2, G1>("min-sig-"); }

// A sixth of a million mutated records, in batches where few of them are, or half, or all.
template <class Keys, class Signatures>
void compare_many(const std::string& scheme, const char* kind) {
  constexpr std::size_t kMutated = 166'667;
  const Peer<Keys, Signatures> peer(kind);
  std::mt19937_64 random(Keys::kBytes * kind[0]);
  std::vector<std::pair<Record, std::string>> pool;
  while (pool.size() < 4096) {
    const Record record = peer.sign(random);
    pool.emplace_back(record, peer.judge(record));
  }
  for (std::size_t mutated = 0, round = 0; mutated < kMutated; ++round) {
    const std::size_t one_in = std::array{1000, 1, 2, 1, 30, 1}.at(round % 6);
    std::ranges::shuffle(pool, random);
    std::vector<Record> records;
    std::vector<std::string> wanted;
    for (const auto& [original, verdict] : pool) {
      std::vector<Bytes>& fields = records.emplace_back(original).fields;
      wanted.push_back(verdict);
      if (random() % one_in != 0) continue;
      // A changed message costs blst a pairing, so most changes are to a point.
      mutate(random() % 4 == 0   ? fields[random() % fields.size()]
             : random() % 2 == 0 ? fields.front()
                                 : fields.back(),
             random);
      wanted.back() = peer.judge(records.back());
      ++mutated;
    }
    const std::vector<Result> results = run_bls(bls_job(Operation::kVerify, scheme), records);
    for (std::size_t i = 0; i < records.size(); ++i)
      ASSERT_EQ(outcome_of(results.at(i)), wanted[i]) << round << " " << i;
  }
}

TEST(BlstMillion, MinPkPop) { compare_many<G1, G2>("min-pk-pop", "POP"); }
TEST(BlstMillion, MinPkNul) { compare_many<G1, G2>("min-pk-nul", "NUL"); }
TEST(BlstMillion, MinPkAug) { compare_many<G1, G2>("min-pk-aug", "AUG"); }
TEST(BlstMillion, MinSigPop) { compare_many<G2, G1>("min-sig-pop", "POP"); }
TEST(BlstMillion, MinSigNul) { compare_many<G2, G1>("min-sig-nul", "NUL"); }
TEST(BlstMillion, MinSigAug) { compare_many<G2, G1>("min-sig-aug", "AUG"); }

TEST(Blst, AgreesOnPairings) {
  std::mt19937_64 random(3);
  std::vector<Record> records(300);
  for (Record& record : records) {
    record.fields = {encode<G1>(times<G1>(*blst_p1_generator(), random()), random() % 2 != 0),
                     encode<G2>(times<G2>(*blst_p2_generator(), random()), random() % 2 != 0)};
    if (random() % 4 != 0) mutate(record.fields[random() % 2], random);
  }
  for (std::size_t i = 0; const Result& result : run_bls(bls_job(Operation::kPair), records)) {
    blst_p1_affine p;
    blst_p2_affine q;
    const std::string against_p = decode<G1>(records[i].fields[0], p);
    const std::string against_q = decode<G2>(records[i++].fields[1], q);
    ASSERT_EQ(outcome_of(result), !against_p.empty()   ? "malformed p " + against_p
                                  : !against_q.empty() ? "malformed q " + against_q
                                                       : "ok")
        << i;
    if (result.failed()) continue;
    blst_fp12 value = *blst_fp12_one();
    if (!G1::is_infinity(&p) && !G2::is_infinity(&q)) blst_miller_loop(&value, &q, &p);
    blst_final_exp(&value, &value);
    Bytes bytes(12 * 48);
    for (std::size_t k = 0; k < 12; ++k)
      blst_bendian_from_fp(&bytes[48 * k], &value.fp6[k / 6].fp2[k / 2 % 3].fp[k % 2]);
    ASSERT_EQ(result.values.at(0), bytes) << i;
  }
}

}  // namespace
}  // namespace pairslice::test
