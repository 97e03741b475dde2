// Tests of fitting and classifying growth, on made-up counts.

#include "bench/scale/Classify.h"
#include "bench/scale/Sizes.h"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

using namespace slotbench;

using Law = std::function<double(double)>;

static const Series kDoublings = {4, 8, 16, 32, 64, 128, 256};

static Series evaluate(const Series &sizes, const Law &law) {
  Series values;
  for (double size : sizes)
    values.push_back(law(size));
  return values;
}

static double linear(double n) { return 50000 + 10000 * n; }

static PassCurve makeCurve(const std::map<std::string, Law> &functions,
                           const Series &sizes = kDoublings) {
  PassCurve curve = {sizes, sizes, sizes, {.total = Series(sizes.size())}};
  for (const auto &[name, law] : functions) {
    curve.graph.functions[name].instructions = evaluate(sizes, law);
    for (size_t point = 0; point < sizes.size(); ++point)
      curve.graph.total[point] += law(sizes[point]);
  }
  return curve;
}

TEST(Fit, FixedAndLinearCostsCancelAtAnySizes) {
  for (const Series &sizes : {kDoublings, Series{10, 25, 30, 100}})
    for (double k : {1.3, 2.0, 3.1}) {
      auto power = [&](double n) { return 9e6 + 7 * std::pow(n, k); };
      EXPECT_NEAR(fitExponent(sizes, evaluate(sizes, power)), k, 1e-3);
      Term term =
          fitTerm(sizes,
                  evaluate(sizes, [&](double n) { return power(n) + 300 * n; }))
              .value_or(Term());
      EXPECT_NEAR(term.exponent, k, 1e-3);
      EXPECT_NEAR(term.cost / std::pow(sizes.back(), k), 7, 0.01);
    }
  EXPECT_FALSE(fitTerm(kDoublings, evaluate(kDoublings, linear)));
}

TEST(Classify, EachClassIsToldFromTheOthers) {
  auto kindOf = [](const Law &law, const Series &sizes = kDoublings) {
    Growth growth = classify(makeCurve({{"f", law}}, sizes), 1.2);
    EXPECT_EQ(growth.isTooSteep, growth.kind >= GrowthClass::Power);
    return growth.kind;
  };
  auto nLogN = [](double n) { return 1e4 * n * std::log2(n); };
  EXPECT_EQ(kindOf([](double) { return 1e6; }), GrowthClass::Linear);
  EXPECT_EQ(kindOf(linear), GrowthClass::Linear);
  EXPECT_EQ(kindOf(nLogN), GrowthClass::NLogN);
  EXPECT_EQ(kindOf(nLogN, {4, 8, 16}), GrowthClass::NLogN);
  for (double k : {1.3, 1.5, 2.0, 4.0})
    EXPECT_EQ(kindOf([&](double n) { return 1e3 * std::pow(n, k); }),
              GrowthClass::Power);
  EXPECT_EQ(
      kindOf([](double n) { return 300 * std::exp2(n); }, {4, 6, 8, 12, 16}),
      GrowthClass::Exponential);
}

TEST(Classify, ASmallQuadraticTermIsFoundAndItsTakeoverForecast) {
  auto quadratic = [](double n) { return 2 * n * n; };
  auto both = [&](double n) { return linear(n) + quadratic(n); };
  for (const PassCurve &curve :
       {makeCurve({{"rest", linear}, {"planted", quadratic}}),
        makeCurve({{"planted", both}}),
        makeCurve({{"planted", both}}, {32, 64, 128, 256})}) {
    Growth growth = classify(curve, 1.2);
    EXPECT_TRUE(growth.isTooSteep);
    EXPECT_NEAR(growth.exponent, 2, 0.01);
    EXPECT_NEAR(growth.termShare, 0.048, 0.001);
    EXPECT_NEAR(growth.takesOverAt.value_or(0), 5000, 150);
    ASSERT_EQ(growth.causes.size(), 1u);
    EXPECT_EQ(growth.causes[0].name, "planted");
    EXPECT_FALSE(classify(curve, 2.1).isTooSteep);
    EXPECT_EQ(classify(curve, 2.1).kind, GrowthClass::Power);
  }
}

TEST(Classify, AStepInTheCostForEachOpIsNoGrowth) {
  for (const Series &sizes : {kDoublings, Series{32, 64, 128, 256}})
    for (double threshold : {50, 100, 200})
      for (double factor : {1.05, 1.2, 1.5, 2.0, 4.0}) {
        // The logarithm stands for noise, which makes the curve a little
        // convex.
        auto stepped = [&](double n) {
          return (5000 + 20 * std::log2(n)) * n * (n > threshold ? factor : 1);
        };
        PassCurve curve = makeCurve({{"rest", linear}, {"f", stepped}}, sizes);
        EXPECT_FALSE(classify(curve, 1.2).isTooSteep)
            << sizes.size() << " sizes, " << factor << " past " << threshold;
      }
}

TEST(Classify, GrowthOfTheOutputIsNotThePasssFault) {
  auto square = [](double n) { return 1e3 * n * n; };
  PassCurve curve = makeCurve({{"f", square}});
  curve.outputSizes =
      evaluate(kDoublings, [](double n) { return n * n + 40 * n; });
  Growth growth = classify(curve, 1.2);
  EXPECT_FALSE(growth.isTooSteep);
  EXPECT_NEAR(growth.exponent, 1, 0.01);
  EXPECT_NEAR(growth.outputExponent, 2, 0.01);

  curve.graph =
      makeCurve({{"f", [&](double n) { return n * square(n); }}}).graph;
  EXPECT_NEAR(classify(curve, 1.2).exponent, 1.5, 0.01);
  EXPECT_TRUE(classify(curve, 1.2).isTooSteep);
}

TEST(Classify, NoisyHashTablesRarelyLookSteep) {
  std::mt19937 random(1);
  int alarms = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    std::map<std::string, Law> functions = {{"rest", linear}};
    for (char table = 'a'; table < 'f'; ++table)
      functions[std::string(1, table)] =
          [&, factors = std::map<double, double>()](double n) mutable {
            double factor = 0.85 + 0.3 * double(random() % 1000) / 1000;
            return 500 * n * factors.try_emplace(n, factor).first->second;
          };
    alarms += classify(makeCurve(functions), 1.2).isTooSteep;
  }
  EXPECT_LE(alarms, 1);
}

TEST(Classify, AHashTableThatFillsUpIsNoPower) {
  // Probes for each entry rise until the table first grows, and then level off.
  std::map<double, double> probes = {
      {8, 1}, {16, 1.1}, {32, 1.6}, {64, 2.6}, {128, 3.3}};
  auto table = [&](double n) { return 5000 * n * probes[n]; };
  EXPECT_FALSE(classify(makeCurve({{"find", table}}, {8, 16, 32, 64, 128}), 1.2)
                   .isTooSteep);
}

TEST(Blame, TheLoopIsBlamedAndNotItsHelper) {
  auto square = [](double n) { return 100 * n * n; };
  auto once = [](double) { return 1.0; };
  for (std::string loop : {"ns::loop(int)", "libX.so+0x10"}) {
    PassCurve curve =
        makeCurve({{"run()", linear}, {loop, linear}, {"helper()", square}});
    curve.graph.functions["helper()"].callers[loop] = {
        evaluate(kDoublings, square), evaluate(kDoublings, square)};
    curve.graph.functions[loop].callers["run()"] = {
        evaluate(kDoublings, once), evaluate(kDoublings, square)};
    Cause cause = classify(curve, 1.2).causes.at(0);
    bool isNamed = loop[0] == 'n';
    EXPECT_EQ(cause.name, isNamed ? "ns::loop" : "helper");
    std::vector<std::string> callers = {"run", loop};
    callers.resize(isNamed ? 1 : 2);
    EXPECT_EQ(cause.callers, callers);
  }
}

TEST(Blame, NamesLoseTheirTypes) {
  for (auto [full, brief] :
       {std::pair("void a::f<b<int>, c>(d (*)(e)) const", "a::f"),
        {"(anonymous namespace)::P::run() [clone .cold]", "P::run"},
        {"bool a::operator<(a const&) const", "a::operator<"},
        {"f(int)::$_0::operator()(int) const", "f::$_0::operator()"},
        {"libX.so+0x10", "libX.so+0x10"}})
    EXPECT_EQ(shortenFunctionName(full), brief);
}

static Series chooseAll(const Law &law, unsigned most) {
  CostsSoFar costs;
  for (;;) {
    std::vector<uint64_t> next = chooseNextSizes(costs, Budget(), most);
    if (next.empty())
      return costs.sizes;
    costs.sizes.insert(costs.sizes.end(), next.begin(), next.end());
    llvm::sort(costs.sizes);
    costs.instructions = {evaluate(costs.sizes, law)};
    costs.irSizes = costs.sizes;
  }
}

TEST(Sizes, TheyStopWithinTheBudgetAndSufficeForAFit) {
  for (unsigned most : {1, 3}) {
    EXPECT_EQ(chooseAll(linear, most).back(), 1024);
    EXPECT_EQ(chooseAll([](double n) { return 600 * n * n; }, most).back(),
              256);
    EXPECT_EQ(chooseAll([](double n) { return 300 * std::exp2(n); }, most),
              (Series{4, 6, 8, 12, 16}));
    EXPECT_GE(chooseAll([](double n) { return 1e9 * n; }, most).size(),
              kLeastSizes);
  }
}

TEST(Fit, AQuadraticTermIsToldFromLogarithmsAndSteps) {
  const Series sizes = {4, 8, 16, 32};
  auto termOf = [&](const Law &law) {
    return fitQuadraticTerm(sizes, evaluate(sizes, law));
  };
  EXPECT_NEAR(termOf([](double n) { return 9e3 + 500 * n + n * n; }), 1024, 1);
  EXPECT_GT(termOf([](double n) { return std::pow(n, 1.5); }), 0);
  EXPECT_EQ(termOf([](double n) { return 9e3 + 500 * n; }), 0);
  EXPECT_EQ(termOf([](double n) { return n * std::log2(n); }), 0);
  EXPECT_EQ(termOf([](double n) { return n > 16 ? 9 * n : n; }), 0);
}
