// Protects a folder's earlier results, and keeps its results.json up to date. A
// cell is one workload at one size under one pass or tool.

#include "bench/measure/Journal.h"
#include "bench/results/ResultsFile.h"
#include "bench/support/Errors.h"
#include "bench/support/Files.h"
#include "bench/support/Text.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"

#include <fcntl.h>
#include <sys/file.h>

using namespace llvm;
using namespace slotbench;

std::string slotbench::chooseResultsFolder(EarlierResults earlier) {
  constexpr StringLiteral stem = "slotbench-results";
  unsigned last = sys::fs::exists(stem) ? 1 : 0;
  std::error_code code;
  for (sys::fs::directory_iterator entry(".", code), end; entry != end && !code;
       entry.increment(code)) {
    StringRef name = entry->path();
    unsigned number = 0;
    if (name.consume_front(("./" + stem + "-").str()) &&
        !name.getAsInteger(10, number))
      last = std::max(last, number);
  }
  unsigned chosen = earlier == EarlierResults::Refuse ? last + 1 : last;
  return chosen <= 1 ? stem.str() : (stem + "-" + Twine(chosen)).str();
}

/// Returns why a run with the context `now` cannot resume one with the context
/// `before`, or an empty string if it can.
static std::string findConflict(const Context &before, const Context &now) {
  if (before.planHash != now.planHash || before.shard != now.shard)
    return "other workloads, sizes, variants, metrics or another shard";
  if (before.commit != now.commit)
    return "another commit, " + before.commit;
  if (before.host.machine != now.host.machine)
    return "another machine (" +
           describeDifference(before.host.machine, now.host.machine) + ")";
  if (before.host.toolchain != now.host.toolchain)
    return "another toolchain (" +
           describeDifference(before.host.toolchain, now.host.toolchain) + ")";
  return "";
}

static Error refuseToOverwrite(StringRef folder) {
  return fail("{0} holds earlier results; pass --resume to go on with them, "
              "--overwrite to replace them, or another folder to -o",
              folder);
}

Expected<Journal> Journal::open(StringRef folder, Context context,
                                EarlierResults earlier) {
  Journal journal(folder, std::move(context), earlier);
  journal.context.complete = false;
  std::string path = resultsPathIn(folder);
  if (folder.empty() || earlier == EarlierResults::Overwrite ||
      !sys::fs::exists(path))
    return journal;
  if (earlier == EarlierResults::Refuse)
    return refuseToOverwrite(folder);

  Expected<Results> before = readResults(path);
  if (!before)
    return before.takeError();
  std::string conflict = findConflict(before->context, journal.context);
  if (!conflict.empty())
    return fail("{0}: cannot resume a run with {1}; its command was: {2}", path,
                conflict, before->context.command);
  journal.context.date = before->context.date;
  // Whatever interrupted the earlier run may have killed a measuring process
  // first, so samples that crashed are dropped, and taken again.
  for (Sample &sample : before->samples)
    if (sample.status != Status::Crash)
      journal.add(std::move(sample));
  return journal;
}

ArrayRef<Sample> Journal::rowsOf(const CellKey &cell) const {
  auto found = indexOfCell.find(cell);
  if (found == indexOfCell.end())
    return {};
  return cells[found->second];
}

std::vector<Sample> Journal::firstRowsOf(StringRef workload) const {
  std::vector<Sample> rows;
  for (auto cell = indexOfCell.lower_bound({workload.str()});
       cell != indexOfCell.end() && cell->first.workload == workload; ++cell)
    rows.push_back(cells[cell->second].front());
  return rows;
}

bool Journal::hasGoodCell() const {
  return any_of(cells, [](ArrayRef<Sample> rows) { return rows.front().ok(); });
}

static void addExactFigures(const Sample &counted, Sample &row) {
  for (const MetricInfo &info : kMetrics)
    if (info.kind == MetricKind::Exact && counted.values[info.metric])
      row.values[info.metric] = counted.values[info.metric];
  for (const PassCost &pass : counted.passes) {
    if (!pass.instructions)
      continue;
    auto known = std::ranges::find(row.passes, pass.name, &PassCost::name);
    if (known == row.passes.end())
      known = row.passes.insert(known, {pass.name});
    known->instructions = pass.instructions;
  }
}

void Journal::add(Sample sample) {
  auto [found, isNew] = indexOfCell.try_emplace(sample.cell, cells.size());
  std::vector<Sample> &rows =
      isNew ? cells.emplace_back() : cells[found->second];
  if (!sample.ok())
    rows.clear();
  if (!rows.empty())
    addExactFigures(rows.front(), sample);
  rows.push_back(std::move(sample));
}

void Journal::addCounts(Sample counted) {
  std::vector<Sample> &rows = cells[indexOfCell.at(counted.cell)];
  if (!rows.front().ok())
    return;
  if (!counted.ok())
    return add(std::move(counted));
  for (Sample &row : rows)
    addExactFigures(counted, row);
  rows.front().functionInstructions.merge(counted.functionInstructions);
}

Expected<Results> Journal::write() {
  Clock::time_point start = Clock::now();
  Results results = {context};
  for (const std::vector<Sample> &rows : cells)
    append_range(results.samples, rows);
  if (folder.empty())
    return results;
  if (Error error = writeResults(resultsPathIn(folder), results))
    return fail("{0}; the results written before are kept, and --resume goes "
                "on from them",
                toString(std::move(error)));
  nextWrite = start + (Clock::now() - start) * 20;
  return results;
}

Error Journal::begin() {
  if (folder.empty())
    return Error::success();
  if (std::error_code code = sys::fs::create_directories(
          folder, /*IgnoreExisting=*/true, sys::fs::all_all))
    return createFileError(folder, code);
  // The descriptor is never closed, so the lock lasts until this process ends.
  int lock = ::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (lock < 0)
    return fail("{0}: {1}", folder, sys::StrError());
  if (flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    return fail("{0}: another run is writing to this folder", folder);
  // Another process may have written results here since `Journal::open` ran.
  if (earlier == EarlierResults::Refuse &&
      sys::fs::exists(resultsPathIn(folder)))
    return refuseToOverwrite(folder);
  // Keep the old results, to restore them if no cell succeeds. A large file is
  // mapped, and so takes no memory until then.
  if (earlier == EarlierResults::Overwrite)
    if (auto file = MemoryBuffer::getFile(resultsPathIn(folder)))
      overwritten = std::move(*file);
  return checkpoint();
}

Error Journal::checkpoint() {
  if (folder.empty() || Clock::now() < nextWrite ||
      (overwritten && !hasGoodCell()))
    return Error::success();
  return write().takeError();
}

Error Journal::refuseFailedRun() const {
  constexpr size_t maxShownCells = 5, maxMessageBytes = 400;
  std::string text = "nothing was measured, since no cell succeeded";
  if (overwritten)
    text += "; the earlier results in " + folder + " are kept";
  for (ArrayRef<Sample> rows : ArrayRef(cells).take_front(maxShownCells))
    text += formatv("\n  {0}: {1}: {2}", rows.front().cell.name(),
                    nameOf(rows.front().status),
                    briefText(rows.front().message, maxMessageBytes));
  if (cells.size() > maxShownCells)
    text += formatv("\n  and {0} more", cells.size() - maxShownCells);
  return createStringError(text);
}

Expected<Results> Journal::finish() {
  context.complete = true;
  if (cells.empty() || hasGoodCell())
    return write();
  // A measurement can fail after its first samples succeeded and replaced the
  // earlier results file, so that file is written back.
  Error written = overwritten ? writeFile(resultsPathIn(folder),
                                          [&](raw_ostream &out) {
                                            out << overwritten->getBuffer();
                                          })
                              : write().takeError();
  return joinErrors(refuseFailedRun(), std::move(written));
}
