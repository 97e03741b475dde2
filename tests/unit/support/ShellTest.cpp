// Tests of quoting and splitting command lines.

#include "bench/support/Shell.h"

#include <gtest/gtest.h>

#include <random>

using namespace slotbench;
using Words = std::vector<std::string>;

TEST(Shell, QuotesAndBackslashesFollowPosix) {
  EXPECT_EQ(cantFail(splitCommand(R"( a\ b 'c\n"' "d\n\"" '' e'f'g )")),
            (Words{"a b", R"(c\n")", R"(d\n")", "", "efg"}));
}

TEST(Shell, SplittingUndoesQuoting) {
  llvm::StringRef alphabet = "a '\"\\$\n{;";
  std::mt19937 random(1);
  for (int round = 0; round < 1000; ++round) {
    Words words(random() % 4);
    for (std::string &word : words)
      while (random() % 4)
        word += alphabet[random() % alphabet.size()];
    EXPECT_EQ(cantFail(splitCommand(shellCommand(words))), words);
  }
}
