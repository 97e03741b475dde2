// Needs a global constructor, inline functions and an unwinder.

#include <cstdio>
#include <map>
#include <stdexcept>
#include <string>

static std::map<std::string, int> counts = {{"start", 1}};

static int accept(int number) {
  if (number > 2)
    throw std::runtime_error("too large");
  return number;
}

int main() {
  for (int number = 0; number < 5; ++number) {
    try {
      counts["sum"] += accept(number);
    } catch (const std::exception &error) {
      ++counts[error.what()];
    }
  }
  for (const auto &entry : counts)
    std::printf("%s %d\n", entry.first.c_str(), entry.second);
}
