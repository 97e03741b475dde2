// Tests of finding this build and others.

#include "bench/support/Installation.h"

#include <gtest/gtest.h>

using namespace slotbench;

TEST(Installation, ABuildFolderIsAnInstallation) {
  const Installation &current = Installation::current();
  llvm::Expected<std::string> self = findProgram("test-support");
  ASSERT_TRUE(bool(self)) << llvm::toString(self.takeError());
  EXPECT_EQ(*self, current.getPrefix().str() + "/bin/test-support");
}

TEST(Installation, AMissingProgramIsNamed) {
  std::string message = llvm::toString(findProgram("absent").takeError());
  EXPECT_NE(message.find("/bin/absent is missing"), std::string::npos);
}

TEST(Installation, AFolderWithoutTheProgramIsRefused) {
  std::string message = llvm::toString(Installation::at("/dev").takeError());
  EXPECT_NE(message.find("/dev: no bin/slotbench"), std::string::npos);
}
