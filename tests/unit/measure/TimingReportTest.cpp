// Tests of reading a tool's `--mlir-timing` report.

#include "bench/measure/TimingReport.h"

#include <gtest/gtest.h>

using namespace slotbench;

static std::string withTitle(const std::string &rows) {
  return "===-----------===\n   ... Execution time report ...\n"
         "===-----------===\n  Total Execution Time: 9.0 seconds\n\n"
         "  ----Wall Time----  ----Name----\n" +
         rows;
}

static double passSeconds(const std::string &rows) {
  return parseTimingReport(withTitle(rows)).value().passSeconds;
}

TEST(TimingReport, PassesCountOnceAndParsingAndPrintingDoNot) {
  EXPECT_DOUBLE_EQ(passSeconds("    1.0000 ( 25.0%)  Parser\n"
                               "    1.5000 ( 37.5%)  Mem2Reg\n"
                               "    1.0000 ( 25.0%)    (A) DominanceInfo\n"
                               "    0.5000 ( 12.5%)  'func.func' Pipeline\n"
                               "    0.5000 ( 12.5%)    CSE\n"
                               "    1.1000 ( 27.5%)  Output\n"
                               "   -0.1000 ( -2.5%)  Rest\n"
                               "    4.0000 (100.0%)  Total\n"),
                   2.0);
}

TEST(TimingReport, TheWallTimeIsTakenWhenThereIsUserTimeToo) {
  EXPECT_DOUBLE_EQ(
      passSeconds("    3.0000 ( 75.0%)    1.0000 ( 50.0%)  Mem2Reg\r\n"
                  "    4.0000 (100.0%)    2.0000 (100.0%)  Total\r\n"),
      1.0);
}

TEST(TimingReport, AShortPassIsReadFromItsShare) {
  EXPECT_DOUBLE_EQ(passSeconds("    0.0000 (  2.0%)  Mem2Reg\n"
                               "    0.0020 (100.0%)  Total\n"),
                   0.00004);
}

TEST(TimingReport, APassNeverTakesNoTime) {
  for (std::string total : {"0.0000", "0.0020", "9.0000"})
    EXPECT_GT(passSeconds("    0.0000 (  0.0%)  Mem2Reg\n    " + total +
                          " (100.0%)  Total\n"),
              0);
}

TEST(TimingReport, DiagnosticsBeforeTheReportAreKept) {
  std::string errors =
      "error: no such op\n" + withTitle("    0.1000 (100.0%)  Parser\n"
                                        "    0.1000 (100.0%)  Total\n");
  TimingReport report = parseTimingReport(errors).value();
  EXPECT_EQ(report.preamble, "error: no such op\n");
  EXPECT_EQ(report.passes, 0u);
}

TEST(TimingReport, AReportThatIsCutShortOrAbsentIsNoReport) {
  EXPECT_FALSE(parseTimingReport(withTitle("    1.0 ( 50.0%)  Mem2Reg\n")));
  EXPECT_FALSE(parseTimingReport(withTitle("    nan (100.0%)  Total\n")));
  EXPECT_FALSE(parseTimingReport("    1.0000 (100.0%)  Total\n"));
}
