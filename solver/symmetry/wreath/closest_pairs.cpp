// Cut the attributes into d + 1 bands. Two cards within distance d agree on a whole band, so only
// cards that do are compared. Raise d until a pair is found.
#include "symmetry/wreath/closest_pairs.hpp"

#include <algorithm>
#include <array>

#include "core/random.hpp"

namespace isodeck {
namespace {

// The share of all pairs that may be compared.
constexpr double kMostComparedShare = 0.1;

// Cards as bytes, padded so that the compiler can compare them a vector at a time. Values that
// differ only above the low byte would be confused, so K must be at most 256.
using ByteChunk = std::array<uint8_t, 16>;

int chunk_distance(const ByteChunk* a, const ByteChunk* b, size_t chunks) {
  int differing = 0;
  for (size_t c = 0; c < chunks; ++c) {
    uint8_t here = 0;
    for (size_t i = 0; i < sizeof(ByteChunk); ++i) here += a[c][i] != b[c][i] ? 1 : 0;
    differing += here;
  }
  return differing;
}

// The sets of two or more cards that agree on attributes `first` to `end`, up to a hash.
std::vector<std::vector<int>> band_buckets(const Hand& hand, int first, int end) {
  std::vector<std::pair<uint64_t, int>> keys;
  for (size_t i = 0; i < hand.size(); ++i) {
    uint64_t key = 0;
    for (int a = first; a < end; ++a) key = mix_bits(key + hand[i][a] + 1);
    keys.emplace_back(key, i);
  }
  std::sort(keys.begin(), keys.end());
  std::vector<std::vector<int>> buckets;
  for (size_t i = 1; i < keys.size(); ++i) {
    if (keys[i].first != keys[i - 1].first) continue;
    if (i == 1 || keys[i].first != keys[i - 2].first) buckets.push_back({keys[i - 1].second});
    buckets.back().push_back(keys[i].second);
  }
  return buckets;
}

void mark_close_pairs(const Hand& hand, const std::vector<int>& bucket, int within,
                      std::vector<bool>& marked, Effort& effort) {
  const size_t chunks = (hand[0].size() + sizeof(ByteChunk) - 1) / sizeof(ByteChunk);
  std::vector<ByteChunk> bytes(bucket.size() * chunks);
  for (size_t i = 0; i < bucket.size(); ++i) {
    for (size_t a = 0; a < hand[0].size(); ++a) {
      bytes[(i * chunks) + (a / sizeof(ByteChunk))][a % sizeof(ByteChunk)] = hand[bucket[i]][a];
    }
    effort.spend(hand[0].size() + (2 * i * chunks));
    for (size_t j = 0; j < i; ++j) {
      if (chunk_distance(&bytes[i * chunks], &bytes[j * chunks], chunks) > within) continue;
      marked[bucket[i]] = marked[bucket[j]] = true;
    }
  }
}

}  // namespace

std::vector<int> cards_in_closest_pairs(Deck deck, const Hand& hand, Effort& effort) {
  std::vector<int> cards;
  if (deck.values > 256) return cards;
  const auto pairs_among = [](size_t count) { return 0.5 * count * count; };
  double allowance = kMostComparedShare * pairs_among(hand.size());
  std::vector<bool> marked(hand.size());
  for (int bands = 2; cards.empty() && bands <= deck.attributes; ++bands) {
    for (int band = 0; band < bands; ++band) {
      effort.spend(100 * hand.size());
      allowance -= 20.0 * hand.size();
      for (const std::vector<int>& bucket : band_buckets(hand, band * deck.attributes / bands,
                                                         (band + 1) * deck.attributes / bands)) {
        allowance -= pairs_among(bucket.size());
        if (allowance < 0) return {};
        mark_close_pairs(hand, bucket, bands - 1, marked, effort);
      }
      if (allowance < 0) return {};
    }
    for (size_t i = 0; i < hand.size(); ++i) {
      if (marked[i]) cards.push_back(static_cast<int>(i));
    }
  }
  return cards;
}

}  // namespace isodeck
