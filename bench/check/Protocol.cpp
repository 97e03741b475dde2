// A number is its digits and a space. A text is its length, then its bytes,
// which may be bytecode.

#include "bench/check/Protocol.h"

using namespace llvm;
using namespace slotbench;

static void writeText(raw_ostream &out, StringRef text) {
  out << text.size() << ' ' << text;
}

static bool takeNumber(StringRef &bytes, uint64_t &number) {
  return !bytes.consumeInteger(10, number) && bytes.consume_front(" ");
}

static bool takeText(StringRef &bytes, std::string &text) {
  uint64_t size = 0;
  if (!takeNumber(bytes, size) || size > bytes.size())
    return false;
  text = bytes.take_front(size);
  bytes = bytes.drop_front(size);
  return true;
}

void slotbench::writeTrial(raw_ostream &out, const Trial &trial) {
  writeText(out, trial.input);
  writeText(out, trial.entry);
  out << trial.candidates.size() << ' ';
  for (const Candidate &candidate : trial.candidates) {
    out << unsigned(candidate.kind) << ' ';
    writeText(out, candidate.text);
  }
}

std::optional<Trial> slotbench::takeTrial(StringRef &bytes) {
  Trial trial;
  uint64_t count = 0;
  if (!takeText(bytes, trial.input) || !takeText(bytes, trial.entry) ||
      !takeNumber(bytes, count))
    return std::nullopt;
  for (; count > 0; --count) {
    Candidate &candidate = trial.candidates.emplace_back();
    uint64_t kind = 0;
    if (!takeNumber(bytes, kind) || kind > Candidate::Output ||
        !takeText(bytes, candidate.text))
      return std::nullopt;
    candidate.kind = Candidate::Kind(kind);
  }
  return trial;
}

void slotbench::writeAssessment(raw_ostream &out,
                                const Assessment &assessment) {
  writeText(out, nameOf(assessment.status));
  writeText(out, assessment.message);
  out << assessment.slotsLeft << ' ' << assessment.blockArguments << ' ';
}

std::optional<Assessment> slotbench::takeAssessment(StringRef &bytes) {
  Assessment assessment;
  std::string name;
  if (!takeText(bytes, name) || !takeText(bytes, assessment.message) ||
      !takeNumber(bytes, assessment.slotsLeft) ||
      !takeNumber(bytes, assessment.blockArguments))
    return std::nullopt;
  std::optional<Status> status = expectedToOptional(parseStatus(name));
  if (!status)
    return std::nullopt;
  assessment.status = *status;
  return assessment;
}
