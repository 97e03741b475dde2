// Tests of running children under limits.

#include "bench/support/Process.h"
#include "bench/support/Parallel.h"

#include <gtest/gtest.h>

#include <csignal>
#include <fstream>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

using namespace slotbench;

static ProcessResult runScript(const std::string &script,
                               ProcessRequest request = {}) {
  request.argv = {"sh", "-c", script};
  return llvm::cantFail(runProcess(request));
}

/// A zombie counts as gone: nothing may be there to reap it.
static bool diesSoon(pid_t pid) {
  for (int tries = 0; tries < 500; ++tries) {
    std::string id, name, state;
    std::ifstream("/proc/" + std::to_string(pid) + "/stat") >> id >> name >>
        state;
    if (state.empty() || state == "Z")
      return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return false;
}

TEST(Process, PassesInputAndKeepsTheStreamsApart) {
  std::string input(1 << 20, 'x');
  ProcessResult result =
      runScript("cat; echo oops >&2; exit 3", {.input = input});
  EXPECT_EQ(result.output, input);
  EXPECT_EQ(describeEnding(result, {}), "exited with code 3: oops");
}

TEST(Process, InputThatIsNeverReadDoesNoHarm) {
  EXPECT_TRUE(
      runScript("exec <&-", {.input = std::string(1 << 20, 'x')}).succeeded());
}

TEST(Process, ArgumentsReachTheProgramUnexpanded) {
  auto result = llvm::cantFail(runProcess({{"echo", "$HOME;", "*"}}));
  EXPECT_EQ(result.output, "$HOME; *\n");
}

TEST(Process, AMissingProgramIsAnErrorThatNamesIt) {
  for (std::string name : {"no-such-program", "/no/such/program"})
    EXPECT_NE(toString(runProcess({{name}}).takeError()).find(name),
              std::string::npos);
}

TEST(Process, ASignalIsToldFromAnExitCode) {
  ProcessResult result = runScript("kill -ABRT $$");
  EXPECT_EQ(result.ending, ProcessResult::Signalled);
  EXPECT_EQ(result.code, SIGABRT);
}

TEST(Process, ATimeoutKillsGrandchildrenToo) {
  ProcessResult result =
      runScript("sleep 100 & echo $!; wait", {.limits = {.timeoutSeconds = 3}});
  EXPECT_EQ(result.ending, ProcessResult::TimedOut);
  EXPECT_TRUE(diesSoon(std::stoi(result.output)));
}

TEST(Process, AGrandchildThatHoldsTheOutputOpenIsNotWaitedFor) {
  ProcessResult result = runScript("sleep 100 & echo $!");
  EXPECT_TRUE(result.succeeded());
  EXPECT_TRUE(diesSoon(std::stoi(result.output)));
}

TEST(Process, ADeathCostsOneAnswerAndANewChildGivesTheRest) {
  unsigned next = 1;
  RestartingProcess child([&](std::string &input) {
    input = std::to_string(next);
    return ProcessRequest{
        {"sh", "-c",
         "for n in $(seq $(cat) 4); do [ $n = 2 ] && exit 7; printf $n; done"}};
  });
  std::string answers;
  for (; next <= 4; ++next) {
    llvm::cantFail(child.await([&](ProcessResult &streams) {
      if (streams.output.empty())
        return false;
      answers += streams.output.front();
      streams.output.erase(0, 1);
      return true;
    }));
    if (!child.isRunning())
      answers += "(" + describeEnding(child.getDeath(), {}) + ")";
  }
  EXPECT_EQ(answers, "1(exited with code 7)34");
}

TEST(Process, AFloodIsCutOff) {
  ProcessResult result = runScript("yes", {.maxOutputBytes = 100000});
  EXPECT_EQ(result.ending, ProcessResult::Flooded);
  EXPECT_LT(result.output.size(), 200000u);
}

TEST(Process, TheMemoryLimitCoversGrandchildren) {
  ProcessResult result =
      runScript("(head -c 200M /dev/zero; sleep 20) | tail -c 200M >/dev/null",
                {.limits = {.memoryBytes = 64 << 20}});
  EXPECT_EQ(result.ending, ProcessResult::OutOfMemory);
}

TEST(Process, GrandchildrenDieWhenTheParentIsKilled) {
  int ends[2];
  ASSERT_EQ(pipe(ends), 0);
  pid_t parent = fork();
  if (parent == 0) {
    dup2(ends[1], 9);
    runScript("sleep 100 & echo $! >&9; wait");
    _exit(0);
  }
  char text[32] = {};
  ASSERT_GT(read(ends[0], text, sizeof text - 1), 0);
  kill(parent, SIGKILL);
  waitpid(parent, nullptr, 0);
  EXPECT_TRUE(diesSoon(std::stoi(text)));
}

TEST(Process, ChildrenInParallelKeepTheirOwnOutput) {
  std::vector<std::string> outputs(24);
  runInParallel(outputs.size(), 6, [&](size_t index) {
    outputs[index] = runScript("cat", {.input = std::to_string(index)}).output;
  });
  for (size_t index = 0; index < outputs.size(); ++index)
    EXPECT_EQ(outputs[index], std::to_string(index));
}
