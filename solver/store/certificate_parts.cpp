// After the first line, each record is a line "WORD BYTES NUMBERS..." and then so many bytes of
// text.
#include "store/certificate_parts.hpp"

#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "core/text.hpp"
#include "io/files/output.hpp"

namespace isodeck {
namespace {

std::string first_line_of_parts(const std::string& identity) {
  return "isodeck certificate parts 1: " + identity;
}

// The branches that are left say how far a run has got, in whatever order they are stored.
std::vector<int> mark_of(const search::State& state) {
  uint64_t digest = 0;
  for (const search::Branch& branch : state.undone) {
    uint64_t own = mix_bits(branch.from + 2);
    for (const int step : branch.path) own = mix_bits(own + step + 1);
    digest += own;
  }
  return {static_cast<int>(digest >> 33), static_cast<int>(digest & INT32_MAX)};
}

std::optional<PartRecord> parse_part_record(std::string_view line) {
  const std::vector<std::string_view> words = split(line, ' ');
  PartRecord record;
  for (size_t i = 1; i < words.size(); ++i) {
    const std::optional<int64_t> number = to_integer(words[i]);
    if (!number || *number < 0 || *number > INT32_MAX) return std::nullopt;
    if (i == 1) record.bytes = *number;
    if (i > 1) record.numbers.push_back(static_cast<int>(*number));
  }
  if (words.size() < 2) return std::nullopt;
  record.word = words[0];
  return record;
}

// The records up to the last mark of this state, or none if there is no such mark. A crash may have
// torn the end of the file.
std::vector<PartRecord> records_up_to(const std::string& path, const std::string& identity,
                                      const search::State& state) {
  std::ifstream file(path, std::ios::binary);
  std::string buffer(1 << 20, '\0');
  const auto next_line = [&]() -> std::string_view {
    file.getline(buffer.data(), std::ssize(buffer));
    return {buffer.data(), file.good() ? static_cast<size_t>(file.gcount() - 1) : 0};
  };
  if (next_line() != first_line_of_parts(identity)) return {};
  const std::vector<int> mark = mark_of(state);
  std::vector<PartRecord> records;
  size_t kept = 0;
  for (uint64_t position = file.gcount(); auto record = parse_part_record(next_line());) {
    record->start = position + file.gcount();
    position = record->start + record->bytes;
    if (record->bytes > 0) file.seekg(static_cast<std::streamoff>(position));
    records.push_back(*record);
    if (record->word == "saved" && record->numbers == mark) kept = records.size();
  }
  records.resize(kept);
  return records;
}

}  // namespace

CertificateParts::CertificateParts(const std::string& path, const std::string& identity,
                                   const search::State& state)
    : file_(path, "the certificate " + path) {
  off_t end = 0;
  if (state.undone == search::State().undone) {
    unwritten_ = first_line_of_parts(identity) + "\n";
  } else {
    const std::vector<PartRecord> records = records_up_to(path, identity, state);
    if (records.empty()) {
      if (std::filesystem::is_empty(path)) std::filesystem::remove(path);
      throw InputError(
          "{} does not hold the proof up to the checkpoint: put it back, leave out --certificate, "
          "or remove the checkpoint to start again",
          path);
    }
    end = static_cast<off_t>(records.back().start);
  }
  file_.cut_to(end);
}

CertificateParts::~CertificateParts() {
  std::error_code ignored;
  if (!is_kept) std::filesystem::remove(path(), ignored);
}

void CertificateParts::add(std::string_view word, std::span<const int> numbers,
                           std::string_view text) {
  constexpr size_t kBytesPerWrite = 1 << 18;
  const std::lock_guard lock(mutex_);
  search::append_line(unwritten_, fmt::format("{} {}", word, text.size()), numbers);
  unwritten_.append(text);
  if (unwritten_.size() < kBytesPerWrite && word != "saved") return;
  write_all(file_.descriptor(), unwritten_, path());
  unwritten_.clear();
}

void CertificateParts::add_piece(std::span<const int> steps, std::string_view text) {
  add("piece", steps, text);
}

void CertificateParts::add_answer(std::span<const int> cards) { add("answer", cards, ""); }

void CertificateParts::add_stage(std::string_view text) { add("stage", {}, text); }

void CertificateParts::save(const search::State& state) {
  add("saved", mark_of(state), "");
  if (is_kept && ::fsync(file_.descriptor()) != 0) throw_write_error(path());
}

std::vector<PartRecord> read_certificate_parts(const std::string& path,
                                               const std::string& identity) {
  std::vector<PartRecord> records = records_up_to(path, identity, {.undone = {}});
  if (records.empty()) {
    throw InputError(
        "{} is missing, damaged or not this shard's part of the certificate: run the shard again, "
        "with --certificate",
        path);
  }
  return records;
}

}  // namespace isodeck
