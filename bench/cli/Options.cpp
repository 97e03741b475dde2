// Declaring options, and parsing their values.

#include "bench/cli/Options.h"

#include <cmath>

using namespace llvm;
using namespace slotbench;

Error slotbench::parseOptionValue(StringRef text, std::string &value) {
  if (text.empty())
    return fail("the value is empty");
  value = text.str();
  return Error::success();
}

Error slotbench::parseOptionValue(StringRef text, double &value) {
  if (text.getAsDouble(value) || !std::isfinite(value))
    return fail("'{0}' is not a number, such as 5 or 2.5", text);
  return Error::success();
}

Option &Options::addParsed(StringRef names, StringRef valueName, StringRef help,
                           Option::Arity arity,
                           std::function<Error(StringRef)> store) {
  return options.emplace_back(Option{names.str(), valueName.str(), help.str(),
                                     arity, std::move(store)});
}

Option &Options::flag(StringRef names, bool &value, StringRef help) {
  return addParsed(names, "", help, Option::Arity::Flag, [&value](StringRef) {
    value = true;
    return Error::success();
  });
}
