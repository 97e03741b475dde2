// Typed access to the fields of an object.

#include "bench/support/Errors.h"
#include "bench/support/Json.h"

#include <nlohmann/json.hpp>

#include <cmath>

using namespace llvm;
using namespace slotbench;

/// Accepts 64.0 as well as 64, since scripts that rewrite a file often turn one
/// into the other.
static bool isCount(const Json &value) {
  if (!value.is_number_float())
    return value.is_number_unsigned();
  double number = value.get<double>();
  return number >= 0 && number <= 0x1p53 && number == std::floor(number);
}

static bool isString(const Json &value) { return value.is_string(); }
static bool isObject(const Json &value) { return value.is_object(); }

/// Returns whether `value` passes `test`. If not, records that `wanted` was
/// expected under `key`.
static bool expect(const JsonObject &owner, StringRef key, const Json &value,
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
static std::optional<T> field(const JsonObject &owner, StringRef key,
                              bool (*test)(const Json &), StringRef wanted) {
  const Json *value = owner.find(key);
  if (!value || !expect(owner, key, *value, test, wanted))
    return std::nullopt;
  return value->get<T>();
}

static ArrayRef<Json> asList(const Json *value) {
  if (!value)
    return {};
  if (value->is_array())
    return value->get_ref<const Json::array_t &>();
  return {value, 1};
}

template <typename T>
static std::vector<T> listField(const JsonObject &owner, StringRef key,
                                bool (*test)(const Json &), StringRef wanted) {
  std::vector<T> result;
  for (const Json &element : asList(owner.find(key)))
    if (expect(owner, key, element, test, wanted))
      result.push_back(element.get<T>());
  return result;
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
  return JsonObject(*member, placeOf(key), *problem);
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
          element, formatv("{0}[{1}]", placeOf(key), index).str(), *problem);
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
  if (!problem->empty())
    return;
  std::string where = placeOf(key);
  *problem = (where + (where.empty() ? "" : ": ") + why).str();
}

std::string JsonObject::placeOf(StringRef key) const {
  return (place + (place.empty() || key.empty() ? "" : ".") + key).str();
}
