// Parsing JSON within limits, and typed access to its fields.

#include "bench/support/Json.h"
#include "bench/support/Errors.h"
#include "bench/support/Files.h"

#include <nlohmann/json.hpp>

#include <cmath>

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
    // Growing copies the members, since their keys are constant.
    if (members.empty() && inStreamedArray(3))
      members.reserve(32);
    auto [entry, isNew] = members.emplace(name, nullptr);
    member = &entry->second;
    if (open.size() == 1)
      streaming = options.onElement && name == options.streamedKey;
    return isNew || stop("the key '" + name + "' stands twice in one object");
  }

  bool end_object() override {
    open.pop_back();
    if (!inStreamedArray(2))
      return true;
    auto &elements = open.back()->get_ref<Json::array_t &>();
    options.onElement(JsonObject(
        elements.back(),
        (options.streamedKey + "[" + Twine(streamed++) + "]").str(), state));
    elements.pop_back();
    return true;
  }

  bool parse_error(size_t, const std::string &,
                   const nlohmann::detail::exception &error) override {
    // The text starts with the library's own code, and may end with a long run
    // of the input.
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
  bool streaming = false;
  size_t streamed = 0;
};

/// `text` with each bare NaN or Infinity turned to null.
std::string withoutNonFinite(StringRef text) {
  std::string result;
  result.reserve(text.size());
  bool inString = false;
  while (!text.empty()) {
    if (!inString &&
        (text.consume_front("NaN") || text.consume_front("-NaN") ||
         text.consume_front("Infinity") || text.consume_front("-Infinity"))) {
      result += "null";
      continue;
    }
    inString ^= text.front() == '"';
    size_t length = inString && text.front() == '\\' ? 2 : 1;
    result += text.take_front(length);
    text = text.substr(length);
  }
  return result;
}

/// Scripts that rewrite a file often turn 64 into 64.0.
bool isCount(const Json &value) {
  if (!value.is_number_float())
    return value.is_number_unsigned();
  double number = value.get<double>();
  return number >= 0 && number <= 0x1p53 && number == std::floor(number);
}

bool isString(const Json &value) { return value.is_string(); }
bool isObject(const Json &value) { return value.is_object(); }

/// Whether `value` passes `test`; if not, that is a problem.
bool expect(const JsonObject &owner, StringRef key, const Json &value,
            bool (*test)(const Json &), StringRef wanted) {
  if (test(value))
    return true;
  owner.reject(key, "expected " + wanted + ", but found " +
                        (value.is_structured()
                             ? "an " + std::string(value.type_name())
                             : dumpJson(value).substr(0, 60)));
  return false;
}

template <typename T>
std::optional<T> field(const JsonObject &owner, StringRef key,
                       bool (*test)(const Json &), StringRef wanted) {
  const Json *value = owner.find(key);
  if (!value || !expect(owner, key, *value, test, wanted))
    return std::nullopt;
  return value->get<T>();
}

ArrayRef<Json> asList(const Json *value) {
  if (!value)
    return {};
  if (value->is_array())
    return value->get_ref<const Json::array_t &>();
  return {value, 1};
}

template <typename T>
std::vector<T> listField(const JsonObject &owner, StringRef key,
                         bool (*test)(const Json &), StringRef wanted) {
  std::vector<T> result;
  for (const Json &element : asList(owner.find(key)))
    if (expect(owner, key, element, test, wanted))
      result.push_back(element.get<T>());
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
  if (options.allowNonFinite &&
      (text.contains("NaN") || text.contains("Infinity")))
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

JsonObject JsonDocument::root() const { return {state->root, "", *state}; }

Error JsonDocument::takeError() {
  if (state->problem.empty())
    return Error::success();
  return fail("{0}: {1}", state->name, std::exchange(state->problem, ""));
}

const Json *JsonObject::find(StringRef key) const {
  for (const auto &[name, member] : value->get_ref<const Json::object_t &>())
    if (name == key)
      return member.is_null() ? nullptr : &member;
  return nullptr;
}

std::vector<std::string> JsonObject::keys() const {
  auto names = make_first_range(value->get_ref<const Json::object_t &>());
  return {names.begin(), names.end()};
}

std::optional<std::string> JsonObject::string(StringRef key) const {
  return field<std::string>(*this, key, isString, "a string");
}

std::optional<double> JsonObject::number(StringRef key) const {
  return field<double>(
      *this, key, [](const Json &v) { return v.is_number(); }, "a number");
}

std::optional<uint64_t> JsonObject::count(StringRef key) const {
  return field<uint64_t>(*this, key, isCount, "a whole number from 0 up");
}

std::optional<bool> JsonObject::boolean(StringRef key) const {
  return field<bool>(
      *this, key, [](const Json &v) { return v.is_boolean(); },
      "true or false");
}

std::optional<JsonObject> JsonObject::object(StringRef key) const {
  const Json *member = find(key);
  if (!member || !expect(*this, key, *member, isObject, "an object"))
    return std::nullopt;
  return JsonObject(*member, placeOf(key), *state);
}

std::vector<std::string> JsonObject::strings(StringRef key) const {
  return listField<std::string>(*this, key, isString, "strings");
}

std::vector<uint64_t> JsonObject::counts(StringRef key) const {
  return listField<uint64_t>(*this, key, isCount, "whole numbers from 0 up");
}

std::vector<JsonObject> JsonObject::objects(StringRef key) const {
  std::vector<JsonObject> result;
  for (auto [index, element] : enumerate(asList(find(key))))
    if (expect(*this, key, element, isObject, "objects"))
      result.emplace_back(
          element, formatv("{0}[{1}]", placeOf(key), index).str(), *state);
  return result;
}

void JsonObject::require(StringRef key) const {
  if (!has(key))
    reject("", "the key '" + key + "' is missing");
}

void JsonObject::allowOnly(ArrayRef<std::string> known) const {
  for (const std::string &key : keys())
    if (!is_contained(known, key))
      return reject("", toString(unknownName("key", key, known)));
}

void JsonObject::reject(StringRef key, const Twine &why) const {
  if (!state->problem.empty())
    return;
  std::string where = placeOf(key);
  state->problem = (where + (where.empty() ? "" : ": ") + why).str();
}

std::string JsonObject::placeOf(StringRef key) const {
  return (place + (place.empty() || key.empty() ? "" : ".") + key).str();
}

std::string slotbench::dumpJson(const Json &value, int indent) {
  return value.dump(indent, ' ', /*ensure_ascii=*/false,
                    Json::error_handler_t::replace);
}
