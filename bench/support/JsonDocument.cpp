// Parses JSON within limits, and prints it.

#include "bench/support/Errors.h"
#include "bench/support/Files.h"
#include "bench/support/Json.h"

#include "llvm/ADT/StringExtras.h"

#include <nlohmann/json.hpp>

using namespace llvm;
using namespace slotbench;

struct JsonDocument::State {
  Json root;
  std::string name;
  std::string problem;
};

namespace {

/// Builds the tree from the parser's events. The library's own builders have no
/// limits, and the one that can drop elements is quadratic in those it keeps.
class TreeBuilder final : public nlohmann::json_sax<Json> {
public:
  TreeBuilder(JsonDocument::State &state, const JsonOptions &options)
      : state(state), options(options) {}

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(int64_t value) override { return add(value); }
  bool number_unsigned(uint64_t value) override { return add(value); }
  bool number_float(double value, const std::string &) override {
    return add(value);
  }
  bool string(std::string &value) override { return add(value); }
  bool binary(Json::binary_t &) override { return false; }
  bool start_object(size_t) override { return enter(Json::object()); }
  bool start_array(size_t) override { return enter(Json::array()); }
  bool end_array() override {
    open.pop_back();
    return true;
  }

  bool key(std::string &name) override {
    auto &members = open.back()->get_ref<Json::object_t &>();
    if (members.size() == kMaxJsonKeys)
      return stop(formatv("an object has more than {0} keys", kMaxJsonKeys));
    // A growing object copies its members instead of moving them, since their
    // keys are const. Reserving room avoids that for the many streamed rows.
    if (members.empty() && inStreamedArray(3))
      members.reserve(32);
    auto [entry, isNew] = members.emplace(name, nullptr);
    member = &entry->second;
    if (open.size() == 1)
      streaming = options.onElement && name == options.streamedKey;
    if (!isNew && inStreamedArray(3)) {
      repeatedKey = name;
      member = &discarded;
      return true;
    }
    return isNew || stop("the key '" + name + "' stands twice in one object");
  }

  bool end_object() override {
    open.pop_back();
    if (!inStreamedArray(2))
      return true;
    auto &elements = open.back()->get_ref<Json::array_t &>();
    options.onElement(
        JsonObject(elements.back(),
                   (options.streamedKey + "[" + Twine(streamed++) + "]").str(),
                   state.problem),
        std::exchange(repeatedKey, ""));
    elements.pop_back();
    return true;
  }

  bool parse_error(size_t, const std::string &,
                   const nlohmann::detail::exception &error) override {
    // Drop the library's error id from the start of the message, and cut off
    // the end, which may quote much of the input.
    StringRef text = StringRef(error.what()).split("] ").second;
    return stop("not valid JSON: " + text.take_front(200));
  }

private:
  bool inStreamedArray(size_t depth) const {
    return streaming && open.size() == depth && open[1]->is_array();
  }

  Json &place(Json value) {
    if (open.empty())
      return state.root = std::move(value);
    if (open.back()->is_array())
      return open.back()->emplace_back(std::move(value));
    return *member = std::move(value);
  }

  bool add(Json value) {
    place(std::move(value));
    return true;
  }

  bool enter(Json container) {
    open.push_back(&place(std::move(container)));
    return open.size() <= kMaxJsonDepth ||
           stop(formatv("nested more than {0} levels deep", kMaxJsonDepth));
  }

  bool stop(const Twine &why) {
    state.problem = why.str();
    return false;
  }

  JsonDocument::State &state;
  const JsonOptions &options;
  std::vector<Json *> open;
  Json *member = nullptr;
  std::string repeatedKey;
  Json discarded;
  bool streaming = false;
  size_t streamed = 0;
};

constexpr StringLiteral kNonFiniteWords[] = {"NaN", "Infinity", "nan", "inf"};

/// Whether NaN or infinity appears in `text` where a JSON value may begin.
bool mayHaveNonFinite(StringRef text) {
  for (StringRef word : kNonFiniteWords)
    for (size_t at = 0; (at = text.find(word, at)) != StringRef::npos; ++at)
      if (text.take_front(at)
              .rtrim("- \t\r\n")
              .take_back()
              .find_first_of(":,[") == 0)
        return true;
  return false;
}

/// Returns `text` with each NaN or infinity outside a string replaced by null.
std::string withoutNonFinite(StringRef text) {
  std::string result;
  result.reserve(text.size());
  bool inString = false;
  while (!text.empty()) {
    StringRef rest = text.drop_front(text.front() == '-');
    if (!inString && any_of(kNonFiniteWords, [&](StringRef word) {
          return rest.consume_front(word);
        })) {
      result += "null";
      text = rest;
      continue;
    }
    inString ^= text.front() == '"';
    size_t length = inString && text.front() == '\\' ? 2 : 1;
    result += text.take_front(length);
    text = text.substr(length);
  }
  return result;
}

} // namespace

JsonDocument::JsonDocument() : state(std::make_unique<State>()) {}
JsonDocument::JsonDocument(JsonDocument &&) noexcept = default;
JsonDocument::~JsonDocument() = default;

Expected<JsonDocument> JsonDocument::read(const Twine &path,
                                          const JsonOptions &options) {
  auto buffer = readFile(path, options.maxBytes);
  if (!buffer)
    return buffer.takeError();
  return parse((*buffer)->getBuffer(), path.str(), options);
}

Expected<JsonDocument> JsonDocument::parse(StringRef text, StringRef name,
                                           const JsonOptions &options) {
  if (text.trim().empty())
    return fail("{0}: the file is empty", name);
  std::string finite;
  if (options.allowNonFinite && mayHaveNonFinite(text))
    text = finite = withoutNonFinite(text);

  JsonDocument document;
  State &state = *document.state;
  state.name = name;
  TreeBuilder builder(state, options);
  if (!Json::sax_parse(text.begin(), text.end(), &builder,
                       Json::input_format_t::json, /*strict=*/true,
                       options.allowComments))
    return document.takeError();
  if (!state.root.is_object())
    return fail("{0}: expected a JSON object, but found {1}", name,
                state.root.type_name());
  return document;
}

JsonObject JsonDocument::root() const {
  return {state->root, "", state->problem};
}

Error JsonDocument::takeError() {
  if (state->problem.empty())
    return Error::success();
  return fail("{0}: {1}", state->name, std::exchange(state->problem, ""));
}

std::string slotbench::dumpJson(const Json &value, int indent) {
  std::string text = value.dump(indent, ' ', /*ensure_ascii=*/false,
                                Json::error_handler_t::replace);
  // Escape `##[`, which GitHub Actions treats as a command anywhere in a log.
  return join(split(text, "##["), R"(##\u005b)");
}
