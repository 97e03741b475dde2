// The one reader of JSON files, and typed access to what they hold.

#ifndef SLOTBENCH_SUPPORT_JSON_H
#define SLOTBENCH_SUPPORT_JSON_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <nlohmann/json_fwd.hpp>

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace slotbench {

/// A JSON value that keeps its keys in the order in which they were written, so
/// that output and error messages follow that order.
using Json = nlohmann::ordered_json;

constexpr unsigned kMaxJsonDepth = 64;
constexpr unsigned kMaxJsonKeys = 4096; ///< In one object.

class JsonObject;

struct JsonOptions {
  uint64_t maxBytes = 16 << 20;
  bool allowComments = false;
  /// Reads bare `NaN`, `Infinity`, `nan` and `inf`, which Google Benchmark
  /// writes, as null.
  bool allowNonFinite = false;
  /// The objects of the top-level array of this name go to `onElement` as they
  /// are parsed and are not kept, so a large file never stands in memory as a
  /// tree.
  llvm::StringRef streamedKey;
  /// Receives each object of `streamedKey`. If a key occurs twice in that
  /// object, it keeps its first value and is passed as `repeatedKey`. In any
  /// other object a repeated key is an error.
  std::function<void(const JsonObject &, llvm::StringRef repeatedKey)>
      onElement;
};

/// A parsed file whose top level is an object. Reading a field never fails on
/// the spot: the document keeps the first problem, and `takeError` reports it
/// once all fields are read.
class JsonDocument {
public:
  static llvm::Expected<JsonDocument> read(const llvm::Twine &path,
                                           const JsonOptions &options = {});
  /// Error messages call the text `name`.
  static llvm::Expected<JsonDocument> parse(llvm::StringRef text,
                                            llvm::StringRef name,
                                            const JsonOptions &options = {});
  JsonDocument(JsonDocument &&) noexcept;
  ~JsonDocument();

  JsonObject root() const;
  llvm::Error takeError();

  struct State;

private:
  JsonDocument();
  std::unique_ptr<State> state;
};

/// A view of an object in a document. A getter returns nothing for a key that
/// is absent or null. For a value of the wrong type it also records a problem,
/// which `JsonDocument::takeError` reports.
class JsonObject {
public:
  JsonObject(const Json &value, std::string place, std::string &problem)
      : value(&value), place(std::move(place)), problem(&problem) {}

  bool has(llvm::StringRef key) const { return find(key); }
  std::vector<std::string> keys() const;

  std::optional<std::string> string(llvm::StringRef key) const;
  std::optional<double> number(llvm::StringRef key) const;
  /// A whole number that is not negative.
  std::optional<uint64_t> count(llvm::StringRef key) const;
  std::optional<bool> boolean(llvm::StringRef key) const;
  std::optional<JsonObject> object(llvm::StringRef key) const;

  /// These read a list. A single value is accepted as a list of one.
  std::vector<std::string> strings(llvm::StringRef key) const;
  std::vector<uint64_t> counts(llvm::StringRef key) const;
  std::vector<JsonObject> objects(llvm::StringRef key) const;

  /// Returns the raw value or null, for a field that may have several types.
  const Json *find(llvm::StringRef key) const;

  /// Records a problem if `key` is absent.
  void require(llvm::StringRef key) const;
  /// Records a problem for a key not in `known`, and suggests the nearest one.
  void allowOnly(llvm::ArrayRef<std::string> known) const;
  /// Records the problem "FILE: PLACE.KEY: why". `key` may be empty.
  void reject(llvm::StringRef key, const llvm::Twine &why) const;

private:
  std::string placeOf(llvm::StringRef key) const;

  const Json *value;
  std::string place;
  /// The first problem of the whole document, or empty if there is none yet.
  std::string *problem;
};

/// Returns strict JSON, on one line unless `indent` is given. Bytes that are
/// not UTF-8, as a tool's error text may hold, become U+FFFD.
std::string dumpJson(const Json &value, int indent = -1);

} // namespace slotbench

#endif // SLOTBENCH_SUPPORT_JSON_H
