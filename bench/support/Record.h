// The encoding of the records that `slotbench` exchanges with its child
// processes. Unlike JSON it carries any bytes, such as MLIR bytecode, and a
// reader can tell a whole record from one that a crash cut short.
//
// A number is its digits and a space. A string or a list is its length, then
// its contents. An optional is a list of at most one. A struct is the members
// that its static function `fields` ties together, in order.

#ifndef SLOTBENCH_SUPPORT_RECORD_H
#define SLOTBENCH_SUPPORT_RECORD_H

#include "llvm/Support/raw_ostream.h"

#include <tuple>

namespace slotbench {

template <typename T>
void writeRecord(llvm::raw_ostream &out, const T &value) {
  if constexpr (std::is_scalar_v<T>) {
    out << uint64_t(value) << ' ';
  } else if constexpr (std::is_same_v<T, std::string>) {
    out << value.size() << ' ' << value;
  } else if constexpr (requires { value.has_value(); }) {
    writeRecord(out, value.has_value());
    if (value)
      writeRecord(out, *value);
  } else if constexpr (requires { value.size(); }) {
    writeRecord(out, value.size());
    for (const auto &element : value)
      writeRecord(out, element);
  } else {
    std::apply([&](const auto &...field) { (writeRecord(out, field), ...); },
               T::fields(value));
  }
}

/// Moves one record from the front of `bytes` into `value`, which must be
/// empty. Returns false if `bytes` does not begin with a whole record.
template <typename T>
bool takeRecord(llvm::StringRef &bytes, T &value) {
  uint64_t number = 0;
  if constexpr (requires { T::fields(value); }) {
    return std::apply(
        [&](auto &...field) { return (takeRecord(bytes, field) && ...); },
        T::fields(value));
  } else if (bytes.consumeInteger(10, number) || !bytes.consume_front(" ")) {
    return false;
  } else if constexpr (std::is_scalar_v<T>) {
    value = T(number);
    return true;
  } else if constexpr (std::is_same_v<T, std::string>) {
    value = bytes.take_front(number);
    bytes = bytes.drop_front(value.size());
    return value.size() == number;
  } else if constexpr (requires { value.has_value(); }) {
    return number == 0 || takeRecord(bytes, value.emplace());
  } else {
    while (number > 0 && takeRecord(bytes, value.emplace_back()))
      --number;
    return number == 0;
  }
}

} // namespace slotbench

#endif // SLOTBENCH_SUPPORT_RECORD_H
