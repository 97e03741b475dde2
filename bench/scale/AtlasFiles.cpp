// Reads, writes and tabulates the atlas: how each pass's cost grows on each
// shape (built-in IR template). Steep means faster than `scale` allows.

#include "bench/output/Table.h"
#include "bench/scale/Atlas.h"
#include "bench/scale/Classify.h"
#include "bench/support/Files.h"
#include "bench/support/Json.h"
#include "bench/support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

#include <nlohmann/json.hpp>

#include <set>

using namespace llvm;
using namespace slotbench;

static auto keyOf(const AtlasCell &cell) {
  return std::tie(cell.pass, cell.shape, cell.release);
}

void Atlas::update(const Atlas &newer) {
  for (const auto &[release, version] : newer.versions) {
    // Drop the cells that were measured with another version of this release.
    if (std::exchange(versions[release], version) != version)
      erase_if(cells,
               [&](const AtlasCell &cell) { return cell.release == release; });
  }
  cells.insert(cells.begin(), newer.cells.begin(), newer.cells.end());
  stable_sort(cells, [](auto &a, auto &b) { return keyOf(a) < keyOf(b); });
  cells.erase(
      unique(cells, [](auto &a, auto &b) { return keyOf(a) == keyOf(b); }),
      cells.end());
}

Expected<Atlas> slotbench::readAtlas(StringRef folder) {
  Atlas atlas;
  if (!sys::fs::exists(folder + "/atlas.json"))
    return atlas;
  Expected<JsonDocument> file = JsonDocument::read(folder + "/atlas.json");
  if (!file)
    return file.takeError();
  JsonObject root = file->root();
  root.require("cells");
  if (std::optional<JsonObject> versions = root.object("versions"))
    for (const std::string &release : versions->keys())
      atlas.versions[release] = versions->string(release).value_or("");
  for (const JsonObject &cell : root.objects("cells")) {
    auto text = [&](StringRef key) { return cell.string(key).value_or(""); };
    atlas.cells.push_back({text("release"), text("pass"), text("shape"),
                           text("growth"), cell.number("exponent"),
                           cell.count("size").value_or(0),
                           cell.boolean("steep").value_or(false),
                           text("function"), text("reproduce")});
  }
  if (Error error = file->takeError())
    return error;
  return atlas;
}

static void printJson(raw_ostream &out, const Atlas &atlas) {
  out << "{\"versions\": " << dumpJson(atlas.versions) << ",\n\"cells\": [";
  ListSeparator comma(",");
  for (const AtlasCell &cell : atlas.cells) {
    Json json = {
        {"release", cell.release}, {"pass", cell.pass}, {"shape", cell.shape}};
    if (!cell.growth.empty())
      json["growth"] = cell.growth;
    if (cell.exponent)
      json.update({{"exponent", *cell.exponent}, {"size", cell.size}});
    if (cell.isSteep)
      json.update({{"steep", true},
                   {"function", cell.function},
                   {"reproduce", cell.command}});
    out << comma << "\n" << dumpJson(json);
  }
  out << "\n]}\n";
}

static std::string describe(const AtlasCell &cell) {
  if (cell.growth.empty())
    return "-";
  if (!cell.exponent || cell.growth == nameOf(GrowthClass::Exponential))
    return cell.growth + " !";
  return formatv("{0:F1}{1}", *cell.exponent, cell.isSteep ? " !" : "");
}

using Pair = std::pair<std::string, std::string>;

/// A row for each pair of a pass and a shape that is steep in some release.
static Table tabulateSteepPairs(const Atlas &atlas) {
  std::vector<Table::Column> columns = {{"pass"}, {"shape"}};
  for (const std::string &release : make_first_range(atlas.versions))
    columns.push_back({release});
  columns.push_back({"cause, in the last steep release"});
  std::map<Pair, std::map<std::string, const AtlasCell *>> pairs;
  for (const AtlasCell &cell : atlas.cells)
    pairs[{cell.pass, cell.shape}][cell.release] = &cell;

  Table table(columns);
  for (auto &[pair, byRelease] : pairs) {
    std::vector<std::string> row = {pair.first, pair.second};
    const AtlasCell *steep = nullptr;
    for (const std::string &release : make_first_range(atlas.versions)) {
      const AtlasCell *cell = byRelease[release];
      row.push_back(cell ? describe(*cell) : "");
      steep = cell && cell->isSteep ? cell : steep;
    }
    if (!steep)
      continue;
    row.push_back(steep->function);
    table.add(row);
  }
  return table;
}

static void printRelease(raw_ostream &out, const Atlas &atlas,
                         const std::string &release) {
  std::set<std::string> passes, shapes;
  std::map<Pair, std::string> texts;
  std::string commands;
  for (const AtlasCell &cell : atlas.cells) {
    if (cell.release != release)
      continue;
    passes.insert(cell.pass);
    shapes.insert(cell.shape);
    texts[{cell.pass, cell.shape}] = describe(cell);
    if (cell.isSteep)
      commands += "    " + plainText(cell.command) + "\n";
  }
  std::vector<Table::Column> columns = {{"pass"}};
  for (const std::string &shape : shapes)
    columns.push_back({shape});
  Table table(columns);
  for (const std::string &pass : passes) {
    std::vector<std::string> row = {pass};
    for (const std::string &shape : shapes)
      row.push_back(texts[{pass, shape}]);
    table.add(row);
  }
  out << "\n## " << markdownText(release + ": " + atlas.versions.at(release))
      << "\n\n";
  table.printMarkdown(out);
  if (!commands.empty())
    out << "\nTo reproduce a steep cell:\n\n" << commands;
}

static void printPage(raw_ostream &out, const Atlas &atlas) {
  out << "# How the cost of MLIR's passes grows\n\n"
         "Written by `slotbench atlas`. A figure is the k in instructions ~ "
         "n^k, "
         "for a shape\nof size n. `!` marks growth that `slotbench scale` "
         "fails. "
         "`-` is a shape that the\nrelease or the pass refused, and an empty "
         "cell "
         "a shape without the pass's dialect.\n\n## The steep pairs\n\n";
  tabulateSteepPairs(atlas).printMarkdown(out);
  for (const std::string &release : make_first_range(atlas.versions))
    printRelease(out, atlas, release);
}

Error slotbench::writeAtlas(StringRef folder, const Atlas &atlas) {
  if (Error error = writeFile(folder + "/atlas.json",
                              [&](raw_ostream &out) { printJson(out, atlas); }))
    return error;
  return writeFile(folder + "/atlas.md",
                   [&](raw_ostream &out) { printPage(out, atlas); });
}

void slotbench::printSteepPairs(raw_ostream &out, const Atlas &atlas) {
  tabulateSteepPairs(atlas).printText(out);
}
